import java.util.Scanner;

public class Nim {
    private int[] piles = new int[3];
    private int player;

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int k = 0; k < piles.length; ++k) {
            piles[k] = (int) Math.floor(Math.random() * (maxMatches - minMatches + 1)) + minMatches;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (numMatches <= 0) { return false; }
        if (whichPile < 0 || piles.length <= whichPile) { return false; }
        return piles[whichPile] - numMatches >= 0;
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        int empties = 0;
        for (int k : piles) { if (k == 0) { ++empties; } }
        return empties == piles.length;
    }

    public String toString() {
        String rows = "";
        for (int k = 0; k < piles.length; ++k) {
            rows += k + " -> " + "|".repeat(piles[k]) + "\n";
        }
        return "Player " + player + " is up\n" + rows;
    }

    public static void main(String[] args) {
        Scanner cin = new Scanner(System.in);
        Nim nim = new Nim();
        nim.populateEmptyBoard(1, 7);
        nim.player = Math.random() < 0.5 ? 0 : 1; // coin toss
        int moves = 0;
        while (!nim.isGameOver()) {
            System.out.print(nim + "Choose a pile: ");
            int pile = cin.nextInt();
            System.out.print("Choose how many: ");
            int count = cin.nextInt();
            if (nim.isValidMove(pile, count)) {
                nim.makeMove(pile, count);
                nim.player = 1 - nim.player;
                ++moves;
            } else {
                System.out.println("Illegal, go again.");
            }
        }
        // odd number of moves means player 0 went last
        System.out.println("Player " + (moves % 2 == 1 ? 0 : 1) + " has won the game.");
    }
}
