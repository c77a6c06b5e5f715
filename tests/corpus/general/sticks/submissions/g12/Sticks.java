import java.util.Scanner;
import java.util.InputMismatchException;

// Sticks game for lab 6
public class Sticks {
    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        String name1 = "Maple", name2 = "Pixel";
        int numSticks = readBetween(s, "How many sticks (1-30)?", 1, 30);
        String next = "";
        boolean okName = false;
        while (okName == false) {
            System.out.println("Who starts (" + name1 + ", " + name2 + ")?");
            next = s.nextLine();
            okName = next.equals(name1) || next.equals(name2);
            if (!okName) System.out.println("Wrong name!");
        }
        String lastMover = "";
        while (numSticks >= 1) {
            for (int i = 1; i <= numSticks; i++) {
                System.out.print('|');
            }
            System.out.print("\n");
            lastMover = next;
            if (next.equals(name2)) {
                int grab = 1;
                if (numSticks % 4 == 3) grab = 2;
                if (numSticks % 4 == 0) grab = 3;
                numSticks -= grab;
                System.out.println(name2 + " takes " + grab + ".");
                next = name1;
            } else {
                int limit = 3;
                if (numSticks < 3) limit = numSticks;
                numSticks -= readBetween(s, name1 + ", how many do you take?", 1, limit);
                next = name2;
            }
        }
        System.out.println(lastMover + " wins!");
    }

    public static int readBetween(Scanner s, String msg, int min, int max) {
        while (true) {
            System.out.println(msg);
            try {
                int v = s.nextInt();
                s.nextLine();
                if (v >= min && v <= max) return v;
                System.out.println("Wrong number!");
            } catch (InputMismatchException e) {
                s.nextLine();
                System.out.println("Not a number!");
            }
        }
    }
}
