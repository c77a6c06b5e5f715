package cs1.nim;

import java.util.Arrays;
import java.util.Random;
import java.util.StringJoiner;

public class Nim {
    private static final Random RNG = new Random();

    private final int[] piles;
    private int player;

    public Nim(int numPiles, int minMatches, int maxMatches) {
        if (numPiles < 1) {
            throw new IllegalArgumentException("need at least one pile");
        }
        piles = new int[numPiles];
        player = RNG.nextInt(2);
        populateEmptyBoard(minMatches, maxMatches);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Arrays.setAll(piles, i -> minMatches + RNG.nextInt(maxMatches - minMatches + 1));
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        return whichPile >= 0 && whichPile < piles.length
            && numMatches >= 1 && numMatches <= piles[whichPile];
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        return Arrays.stream(piles).allMatch(n -> n == 0);
    }

    public int currentPlayer() {
        return player;
    }

    public void nextPlayer() {
        player = 1 - player;
    }

    @Override
    public String toString() {
        var lines = new StringJoiner(System.lineSeparator());
        for (int i = 0; i < piles.length; i++) {
            lines.add("pile " + i + " (" + piles[i] + "): " + "|".repeat(piles[i]));
        }
        lines.add("Waiting on player " + player + "...");
        return lines.toString();
    }
}
