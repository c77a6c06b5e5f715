import java.util.Random;
import java.util.Scanner;

abstract class Contestant {
    String name;
    Contestant opponent;
    abstract int move(int sticks);
}

class Human extends Contestant {
    int move(int sticks) {
        while (true) {
            System.out.println(name + ", how many do you take?");
            int n = Sticks.number();
            if (n < 1 || n > 3) System.out.println("You may take 1, 2 or 3.");
            else if (n > sticks) System.out.println("There are only " + sticks + " left.");
            else return n;
        }
    }
}

class Bot extends Contestant {
    Random dice = new Random();
    int move(int sticks) {
        int n = (sticks - 1) % 4;
        if (sticks == 1) n = 1;
        else if (n == 0) n = dice.nextInt(3) + 1;
        System.out.printf("%s takes %d.%n", name, n);
        return n;
    }
}

public class Sticks {
    static Scanner in = new Scanner(System.in);

    /** gives -1 when it isnt a number */
    static int number() {
        if (in.hasNextInt()) return in.nextInt();
        in.next();
        return -1;
    }

    public static void main(String[] args) {
        Contestant a = new Human(), b = new Bot(), now = null;
        a.name = "Knight"; a.opponent = b;
        b.name = "Dragon"; b.opponent = a;
        int sticks;
        while (true) {
            System.out.println("How many sticks (1-30)?");
            sticks = number();
            if (sticks > 0 && sticks < 31) break;
            System.out.println("I can't make a pile like that.");
        }
        while (now == null) {
            System.out.printf("Who starts (%s, %s)?%n", a.name, b.name);
            String s = in.next();
            if (s.equals(a.name)) now = a;
            else if (s.equals(b.name)) now = b;
            else System.out.println("Choose " + a.name + " or " + b.name + ".");
        }
        for (; sticks > 0; now = now.opponent) {
            String picture = "";
            while (picture.length() < sticks) picture += "|";
            System.out.println(picture);
            sticks = sticks - now.move(sticks);
        }
        System.out.println(now.name + " wins!");
    }
}
