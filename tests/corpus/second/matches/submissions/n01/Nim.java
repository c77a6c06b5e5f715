import java.util.Random;
import java.util.Scanner;

public class Nim {
    private int[] piles;
    private int player;
    private static Scanner keyboard = new Scanner(System.in);

    public Nim() {
        piles = new int[3];
        populateEmptyBoard(1, 5);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random gen = new Random();
        for (int i = 0; i < piles.length; i++) {
            piles[i] = minMatches + gen.nextInt(maxMatches - minMatches + 1);
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile < 0 || whichPile >= piles.length) {
            return false;
        }
        return numMatches > 0 && numMatches <= piles[whichPile];
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int p : piles) {
            if (p > 0) {
                return false;
            }
        }
        return true;
    }

    public String toString() {
        String s = "It is player " + (player + 1) + "'s turn.\n";
        for (int i = 0; i < piles.length; i++) {
            s += "Pile " + i + ": " + "|".repeat(piles[i]) + "\n";
        }
        return s;
    }

    public static int promptMovePile() {
        System.out.print("Pick a pile (0-2): ");
        return keyboard.nextInt();
    }

    public static int promptMoveNum() {
        System.out.print("How many matches do you want? ");
        return keyboard.nextInt();
    }

    public static void main(String[] args) {
        System.out.println("Welcome to Nim! Player 1 and Player 2 take turns.");
        System.out.println("Whoever takes the last match wins.\n");
        Nim game = new Nim();
        game.player = 0;
        while (!game.isGameOver()) {
            System.out.println(game);
            int pile = promptMovePile();
            int num = promptMoveNum();
            if (game.isValidMove(pile, num)) {
                game.makeMove(pile, num);
                game.player = 1 - game.player;
            } else {
                System.out.println("You can't do that.");
            }
        }
        game.player = 1 - game.player;
        System.out.println("Congratulations player " + (game.player + 1) + ", you won!");
    }
}
