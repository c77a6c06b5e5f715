import java.util.Random;
import java.util.Scanner;

/** The board and the state of a game of Nim for two players. */
public class Nim {
    private static final Random RANDOM = new Random();

    int[] piles;
    int player;

    /** Makes three piles of 1 to 5 matches. */
    public Nim() {
        this(3);
    }

    /** Makes the given number of piles, of 1 to 5 matches. */
    public Nim(int numPiles) {
        this(numPiles, 1, 5);
    }

    /** Makes the given number of piles, with sizes between the two bounds. */
    public Nim(int numPiles, int minMatches, int maxMatches) {
        piles = new int[numPiles];
        populateEmptyBoard(minMatches, maxMatches);
    }

    /** Gives each pile a random size. Both bounds are possible. */
    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int i = 0; i < piles.length; i++) {
            piles[i] = minMatches + RANDOM.nextInt(maxMatches - minMatches + 1);
        }
    }

    /** Tells whether the pile exists and can give that many matches. */
    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile < 0 || whichPile >= piles.length) {
            return false;
        }
        return numMatches >= 1 && numMatches <= piles[whichPile];
    }

    /** Takes matches from a pile, without any check. */
    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    /** Tells whether every pile is empty. */
    public boolean isGameOver() {
        for (int matches : piles) {
            if (matches > 0) {
                return false;
            }
        }
        return true;
    }

    /** Names the current player, and draws each pile with a bar for each match. */
    @Override
    public String toString() {
        String text = "Player " + player + " to move\n";
        for (int i = 0; i < piles.length; i++) {
            text += i + ": " + "|".repeat(piles[i]) + "\n";
        }
        return text;
    }

    /** Lets two people play one game at the keyboard. */
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        Nim game = new Nim();
        game.player = RANDOM.nextInt(2);

        // The turn passes only after a valid move.
        while (!game.isGameOver()) {
            System.out.print(game);
            System.out.print("Which pile? ");
            int pile = keyboard.nextInt();
            System.out.print("How many matches? ");
            int count = keyboard.nextInt();
            if (game.isValidMove(pile, count)) {
                game.makeMove(pile, count);
                game.player = 1 - game.player;
            } else {
                System.out.println("That is not a valid move.");
            }
        }

        // The turn has already passed from whoever took the last match.
        game.player = 1 - game.player;
        System.out.println("Player " + game.player + " wins!");
    }
}
