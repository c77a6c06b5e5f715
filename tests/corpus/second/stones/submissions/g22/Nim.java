import java.util.Scanner;

public class Nim {
    static Scanner scnr = new Scanner(System.in);

    static int num(String s) {
        System.out.print(s);
        return scnr.nextInt();
    }

    static boolean playGame() {
        int x = num("Stones for pile 0? ");
        int y = num("Stones for pile 1? ");
        while (true) {
            System.out.println();
            System.out.println("Pile 0: " + x);
            System.out.println("Pile 1: " + y);
            int p = num("Which pile? ");
            int s = num("How many stones? ");
            while (p < 0 || p > 1 || s < 1 || s > 3 || s > (p == 0 ? x : y)) {
                System.out.println("Error! Re-enter your move.");
                p = num("Which pile? ");
                s = num("How many stones? ");
            }
            if (p == 0) x -= s; else y -= s;
            System.out.println();
            if (x == 0 && y == 0) return false;

            // finish if I can, hurry through big piles, otherwise take one
            if (y == 0 && x <= 3) {
                System.out.println("I take " + x + " from pile 0");
                x = 0;
            } else if (x == 0 && y <= 3) {
                System.out.println("I take " + y + " from pile 1");
                y = 0;
            } else if (x > 10) {
                System.out.println("I take 3 from pile 0");
                x -= 3;
            } else if (y > 10) {
                System.out.println("I take 3 from pile 1");
                y -= 1;
            } else if (x > 0) {
                System.out.println("I take 1 from pile 0");
                x -= 1;
            } else {
                System.out.println("I take 1 from pile 1");
                y -= 1;
            }
            if (x == 0 && y == 0) {
                System.out.println();
                return true;
            }
        }
    }

    public static void main(String[] args) {
        int w1 = 0, w2 = 0, c = 1;
        while (c == 1) {
            if (playGame()) { System.out.println("I win!"); ++w1; }
            else { System.out.println("You win."); ++w2; }
            System.out.println("\nI've won " + w1 + ", you've won " + w2 + ".");
            c = num("Play again (0=no, 1=yes)? ");
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
