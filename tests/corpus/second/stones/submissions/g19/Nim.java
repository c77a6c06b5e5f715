import java.util.Scanner;

public class Nim {
    static Scanner sc = new Scanner(System.in);

    // gets a count that fits the pile
    static int getCount(int available) {
        System.out.print("How many stones? ");
        int count = sc.nextInt();
        if (count < 1 || count > 3 || count > available) {
            System.out.println("You can't take that many.");
            getCount(available);
        }
        return count;
    }

    // gets a pile with stones in it
    static int getPile(int[] piles) {
        System.out.print("Which pile? ");
        int pile = sc.nextInt();
        if (pile < 0 || pile > 1 || piles[pile] <= 0) {
            System.out.println("You can't use that pile.");
            return getPile(piles);
        }
        return pile;
    }

    static boolean playGame() {
        int[] piles = new int[2];
        for (int k = 0; k <= 1; k++) {
            System.out.print("Stones for pile " + k + "? ");
            piles[k] = sc.nextInt();
        }
        while (true) {
            System.out.println("\nPile 0: " + piles[0] + "\nPile 1: " + piles[1]);
            int pile = getPile(piles);
            piles[pile] -= getCount(piles[pile]);
            if (piles[0] <= 0 && piles[1] <= 0) return false;
            pile = piles[1] > 0 ? 1 : 0;
            piles[pile]--;
            System.out.println("\nI take 1 from pile " + pile);
            if (piles[0] <= 0 && piles[1] <= 0) return true;
        }
    }

    public static void main(String[] args) {
        int cw = 0, uw = 0, yn;
        do {
            boolean b = playGame();
            cw += b ? 1 : 0;
            uw += b ? 0 : 1;
            System.out.println("\n" + (b ? "I win!" : "You win.") + "\n");
            System.out.println("I've won " + cw + ", you've won " + uw + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            yn = sc.nextInt();
            System.out.println();
        } while (yn == 1);
        System.out.println("Thanks for playing!");
    }
}
