import java.util.Random;
import java.util.Scanner;

public class Nim {
    int piles[];
    int player;

    public Nim(int numPiles, int minMatches, int maxMatches) {
        piles = new int[numPiles];
        populateEmptyBoard(minMatches, maxMatches);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random randGen = new Random();
        for (int idx = 0; idx < piles.length; ++idx) {
            piles[idx] = randGen.nextInt((maxMatches - minMatches) + 1) + minMatches;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        return (whichPile >= 0) && (whichPile < piles.length) && (numMatches > 0) && (numMatches <= piles[whichPile]);
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] = piles[whichPile] - numMatches;
    }

    public boolean isGameOver() {
        int sumVal = 0;
        for (int val : piles) {
            sumVal += val;
        }
        return sumVal < 1;
    }

    public String toString() {
        String outStr = "Current Player: " + player + "\n";
        for (int idx = 0; idx < piles.length; ++idx) {
            outStr = outStr.concat("Row " + idx + ": " + "|".repeat(piles[idx]) + "\n");
        }
        return outStr;
    }

    public static void main(String[] args) {
        Scanner scnr = new Scanner(System.in);
        Nim currGame = new Nim(3, 2, 6);
        while (!currGame.isGameOver()) {
            System.out.print(currGame);
            System.out.print("Player " + currGame.player + ", which row? ");
            int userRow = scnr.nextInt();
            System.out.print("Player " + currGame.player + ", how many? ");
            int userNum = scnr.nextInt();
            if (!currGame.isValidMove(userRow, userNum)) {
                System.out.println("Error: invalid move.");
                continue;
            }
            currGame.makeMove(userRow, userNum);
            // no flip at the end, so the winner is still the current player
            if (currGame.piles[userRow] == 0) {
                System.out.println("That row is now empty.");
            }
            else {
                currGame.player = (currGame.player + 1) % 2;
            }
        }
        System.out.println("Player " + currGame.player + " wins!");
    }
}
