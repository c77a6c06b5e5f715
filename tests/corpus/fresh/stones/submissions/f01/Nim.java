import java.util.Scanner;

public class Nim {
    static Scanner kb = new Scanner(System.in);

    // keeps score and asks for rematches
    public static void main(String[] args) {
        int me = 0, you = 0, more;
        do {
            if (playGame()) {
                me++;
                System.out.println("I win!\n");
            } else {
                you++;
                System.out.println("You win.\n");
            }
            System.out.println("I've won " + me + ", you've won " + you + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            more = kb.nextInt();
            System.out.println();
        } while (more == 1);
        System.out.println("Thanks for playing!");
    }

    // one game, true if the computer got the last stone
    static boolean playGame() {
        int[] heap = new int[2];
        for (int i = 0; i < 2; i++) {
            System.out.print("Stones for pile " + i + "? ");
            heap[i] = kb.nextInt();
        }
        System.out.println();
        while (true) {
            System.out.println("Pile 0: " + heap[0]);
            System.out.println("Pile 1: " + heap[1]);
            System.out.print("Which pile? ");
            int which = kb.nextInt();
            while (which < 0 || which > 1 || heap[which] == 0) {
                System.out.println("Nothing there.");
                System.out.print("How many piles do you see? Pick one: ");
                which = kb.nextInt();
            }
            System.out.print("How many stones? ");
            int bite = kb.nextInt();
            while (bite < 1 || bite > Math.min(3, heap[which])) {
                System.out.println("You can't chew that.");
                System.out.print("Which pile-sized bite, then? ");
                bite = kb.nextInt();
            }
            heap[which] -= bite;
            System.out.println();
            if (heap[0] + heap[1] == 0) return false;

            // I nibble at the bigger one
            which = heap[0] > heap[1] ? 0 : 1;
            bite = heap[which] > 4 ? 2 : 1;
            heap[which] -= bite;
            System.out.println("I take " + bite + " from pile " + which + "\n");
            if (heap[0] + heap[1] == 0) return true;
        }
    }
}
