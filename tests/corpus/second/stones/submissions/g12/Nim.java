import java.util.Scanner;

public class Nim {
    static Scanner reader = new Scanner(System.in);

    static int readNumber(String q) {
        System.out.print(q + " ");
        return Integer.valueOf(reader.nextLine().trim());
    }

    // takes stones away, complains if it can't
    static boolean tryMove(int[] piles, int pile, int n) {
        if (pile > 1) {
            System.out.println("There are only piles 0 and 1.");
            return false;
        }
        if (n < 1 || n > 3) {
            System.out.println("You can take 1 to 3 stones.");
            return false;
        }
        if (piles[pile] < n) {
            System.out.println("The pile is too small.");
            return false;
        }
        piles[pile] -= n;
        return true;
    }

    static boolean playGame() {
        int[] piles = {readNumber("Stones for pile 0?"), readNumber("Stones for pile 1?")};
        while (true) {
            System.out.println("\nPile 0: " + piles[0]);
            System.out.println("Pile 1: " + piles[1]);
            boolean moved;
            do {
                moved = tryMove(piles, readNumber("Which pile?"), readNumber("How many stones?"));
            } while (!moved);
            if (piles[0] == 0 && piles[1] == 0) return false;
            int mine = piles[0] >= piles[1] ? 0 : 1;
            tryMove(piles, mine, 1);
            System.out.println("\nI take 1 from pile " + mine);
            if (piles[0] == 0 && piles[1] == 0) return true;
        }
    }

    public static void main(String[] args) {
        int wins = 0, losses = 0;
        boolean playing = true;
        while (playing) {
            if (playGame()) {
                wins += 1;
                System.out.println("\nI win!\n");
            } else {
                losses += 1;
                System.out.println("\nYou win.\n");
            }
            System.out.println("I've won " + wins + ", you've won " + losses + ".");
            playing = readNumber("Play again (0=no, 1=yes)?") == 1;
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
