import java.util.Random;
import java.util.Scanner;

/** Board and state for two-player Nim. */
public class Nim {
    private int[] piles;
    private int player;

    public Nim() { this(3); }

    public Nim(int numPiles) { this(numPiles, 1, 5); }

    public Nim(int numPiles, int minMatches, int maxMatches) {
        piles = new int[numPiles];
        populateEmptyBoard(minMatches, maxMatches);
    }

    /** Fills each pile at random, bounds included. */
    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random random = new Random();
        for (int i = 0; i < piles.length; i++) {
            piles[i] = minMatches + random.nextInt(maxMatches - minMatches + 1);
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        return whichPile >= 0 && whichPile < piles.length && numMatches > 0 && numMatches <= piles[whichPile];
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int pile : piles) {
            if (pile > 0) return false;
        }
        return true;
    }

    private static String name(int who) {
        return "Player " + (char) ('A' + who);
    }

    public String toString() {
        String text = name(player) + " to move\n";
        for (int i = 0; i < piles.length; i++) {
            text += "[" + i + "] " + "|".repeat(piles[i]) + "\n";
        }
        return text;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Nim game = new Nim();
        while (!game.isGameOver()) {
            System.out.print(game);
            System.out.print("Pile: ");
            int pile = in.nextInt();
            System.out.print("Matches: ");
            int matches = in.nextInt();
            if (game.isValidMove(pile, matches)) {
                game.makeMove(pile, matches);
                game.player = 1 - game.player;
            } else {
                System.out.println("Not a valid move.");
            }
        }
        game.player = 1 - game.player;
        System.out.println(name(game.player) + " wins, " + name(1 - game.player) + " loses.");
    }
}
