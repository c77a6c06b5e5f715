import java.util.Random;
import java.util.Scanner;

public class Nim {
    int[] piles;
    int player;

    public Nim(int numPiles) {
        piles = new int[numPiles];
        populateEmptyBoard(1, 5);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random rng = new Random();
        for (int p = 0; p < piles.length; p++) {
            piles[p] = rng.nextInt(maxMatches - minMatches + 1);
            piles[p] += minMatches;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (numMatches <= 0) return false;
        if (whichPile < 0 || piles.length <= whichPile) return false;
        return numMatches <= piles[whichPile];
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        int biggest = 0;
        for (int p : piles) biggest = Math.max(biggest, p);
        return biggest == 0;
    }

    public String toString() {
        String s = "Current Player: " + player + "\n";
        for (int p = 0; p < piles.length; p++) {
            s += p + ": " + "|".repeat(piles[p]) + "\n";
        }
        return s;
    }

    public static void main(String[] args) {
        Scanner stdin = new Scanner(System.in);

        // 1. Set up the game
        System.out.println("Welcome to the game of Nim.");
        System.out.print("How many piles do you want to play with? ");
        int count = stdin.nextInt();
        while (count < 1) {
            System.out.print("You need at least 1. How many piles? ");
            count = stdin.nextInt();
        }
        Nim game = new Nim(count);

        // 2. Choose the starting player
        int first;
        do {
            System.out.print("Who goes first, player 0 or player 1? ");
            first = stdin.nextInt();
        } while (first != 0 && first != 1);
        game.player = first;

        // 3. Start the game
        while (!game.isGameOver()) {
            System.out.println(game);
            System.out.print("Which pile? ");
            int pile = stdin.nextInt();
            System.out.print("How many matches? ");
            int num = stdin.nextInt();
            if (game.isValidMove(pile, num)) {
                game.makeMove(pile, num);
                game.player = 1 - game.player;
            } else {
                System.out.println("That is not a legal move.");
            }
        }

        // 4. Flip the player again
        game.player = 1 - game.player;

        // 5. Tell them they won
        System.out.println("Player " + game.player + " won the game.");
    }
}
