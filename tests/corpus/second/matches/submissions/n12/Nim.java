import java.util.Random;
import java.util.Scanner;

/*
 * Lab: Nim
 * Two people take matches until there are none left.
 */
public class Nim {
    private int[] piles;
    private int player;

    public Nim() {
        this(3, 2, 6);
    }

    public Nim(int numPiles, int minMatches, int maxMatches) {
        this.piles = new int[numPiles];
        this.populateEmptyBoard(minMatches, maxMatches);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random dice = new Random();
        int span = maxMatches - minMatches + 1;
        for (int i = 0; i < this.piles.length; i++) {
            this.piles[i] = dice.nextInt(span) + minMatches;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile >= this.piles.length || whichPile < 0) {
            return false;
        }
        return numMatches >= 1 && this.piles[whichPile] >= numMatches;
    }

    public void makeMove(int whichPile, int numMatches) {
        this.piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int pile : this.piles) {
            if (pile != 0) {
                return false;
            }
        }
        return true;
    }

    public String toString() {
        String board = "Board (Player " + (this.player + 1) + " to play)\n";
        for (int i = 0; i < this.piles.length; i++) {
            board += "\tPile #" + i + " [" + "|".repeat(this.piles[i]) + "]\n";
        }
        return board;
    }

    public static void main(String[] args) {
        Scanner console = new Scanner(System.in);
        Nim game = new Nim();
        System.out.println("RULES: take 1 or more matches from one pile. Take the last one to win.");
        while (!game.isGameOver()) {
            System.out.print(game);
            System.out.print("Please enter a pile index: ");
            int index = console.nextInt();
            System.out.print("Please enter a quantity: ");
            int quantity = console.nextInt();
            if (game.isValidMove(index, quantity)) {
                game.makeMove(index, quantity);
                System.out.println("OK, removed " + quantity + ".");
            } else {
                System.out.println("Invalid move. Please try again.");
            }
            game.player = (game.player + 1) % 2;
        }
        game.player = (game.player + 1) % 2;
        System.out.println("*** PLAYER " + (game.player + 1) + " WINS ***");
    }
}
