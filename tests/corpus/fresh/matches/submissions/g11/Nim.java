import java.util.Random;

public class Nim {
    private final int[] piles;
    private int player;

    public Nim(int numPiles, int minMatches, int maxMatches, int startingPlayer) {
        piles = new int[numPiles];
        player = startingPlayer;
        populateEmptyBoard(minMatches, maxMatches);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        var generator = new Random();
        for (var index = 0; index < piles.length; index++) {
            piles[index] = generator.nextInt(maxMatches - minMatches + 1) + minMatches;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        var pileExists = whichPile >= 0 && whichPile < piles.length;
        return pileExists && numMatches >= 1 && piles[whichPile] >= numMatches;
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        return java.util.stream.IntStream.of(piles).sum() == 0;
    }

    public int getPlayer() {
        return player;
    }

    public void flipPlayer() {
        player = 1 - player;
    }

    @Override
    public String toString() {
        var lines = new java.util.StringJoiner("\n");
        lines.add("Current player is " + player);
        for (var index = 0; index < piles.length; index++) {
            lines.add(index + ": " + (piles[index] == 0 ? "(empty)" : "|".repeat(piles[index])));
        }
        return lines.toString();
    }
}
