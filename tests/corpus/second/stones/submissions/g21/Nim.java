import java.util.Scanner;

/*
 * Lab 1
 */
public class Nim {
    static Scanner input = new Scanner(System.in);

    // play one game
    static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        int p0 = input.nextInt();
        System.out.print("Stones for pile 1? ");
        int p1 = input.nextInt();
        System.out.println();
        while (true) {
            System.out.println("Pile 0: " + p0);
            System.out.println("Pile 1: " + p1);
            int pile, amt;
            boolean bad;
            do {
                System.out.print("Which pile? ");
                pile = input.nextInt();
                System.out.print("How many stones? ");
                amt = input.nextInt();
                bad = amt < 1 || amt > 3 || !(pile == 0 && amt <= p0 || pile == 1 && amt <= p1);
                if (bad) System.out.println("Bad move.");
            } while (bad);
            if (pile == 0) p0 -= amt; else p1 -= amt;
            System.out.println();
            if (p0 + p1 == 0) return false;
            if (p0 > 0) {
                p0--;
                System.out.println("I take 1 from pile 0");
            } else {
                p1--;
                System.out.println("I take 1 from pile 1");
            }
            System.out.println();
            if (p0 + p1 == 0) return true;
        }
    }

    // first game, then the rematches
    public static void main(String[] args) {
        int comp = 0, user = 0;
        if (playGame()) { comp++; System.out.println("I win!\n"); }
        else { user++; System.out.println("You win.\n"); }
        System.out.println("I've won " + comp + ", you've won " + user + ".");
        System.out.print("Play again (0=no, 1=yes)? ");
        while (input.nextInt() == 1) {
            if (playGame()) { comp++; System.out.println("I win!\n"); }
            else { user++; System.out.println("You win.\n"); }
            System.out.println("I've won " + comp + ", you've won " + user + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
        }
        System.out.println("\nThanks for playing!");
    }
}
