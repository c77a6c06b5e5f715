import java.util.Scanner;

public class Nim {
    static Scanner in = new Scanner(System.in);

    public static void main(String[] args) {
        int cpu = 0;
        int human = 0;
        int choice = 1;
        while (choice == 1) {
            boolean result = playGame();
            System.out.println(result ? "I win!" : "You win.");
            if (result) cpu++; else human++;
            System.out.println();
            System.out.println("I've won " + cpu + ", you've won " + human + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            choice = in.nextInt();
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }

    static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        int a = in.nextInt();
        System.out.print("Stones for pile 1? ");
        int b = in.nextInt();
        System.out.println();
        for (;;) {
            System.out.println("Pile 0: " + a);
            System.out.println("Pile 1: " + b);
            System.out.print("Which pile? ");
            int pile = in.nextInt();
            while ((pile != 0 && pile != 1) || (pile == 0 && a == 0) || (pile == 1 && b == 0)) {
                System.out.println("Pick a pile that has stones.");
                System.out.print("Which pile? ");
                pile = in.nextInt();
            }
            System.out.print("How many stones? ");
            int num = in.nextInt();
            // first the rule, then the pile size
            while (num < 1 || num > 3) {
                System.out.println("Only 1, 2 or 3.");
                System.out.print("How many stones? ");
                num = in.nextInt();
            }
            while (num > (pile == 0 ? a : b)) {
                System.out.println("There aren't that many.");
                System.out.print("How many stones? ");
                num = in.nextInt();
            }
            if (pile == 0) a -= num; else b -= num;
            System.out.println();
            if (a == 0 && b == 0) return false;
            if (a > 0) {
                a--;
                System.out.println("I take 1 from pile 0");
            } else {
                b--;
                System.out.println("I take 1 from pile 1");
            }
            System.out.println();
            if (a == 0 && b == 0) return true;
        }
    }
}
