import java.util.Random;

public class Nim {
    private int[] piles;
    private int player;

    public Nim(int numPiles, int minMatches, int maxMatches) {
        piles = new int[numPiles];
        player = 0;
        populateEmptyBoard(minMatches, maxMatches);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random rnd = new Random();
        for (int n = 0; n < piles.length; n++) {
            piles[n] = minMatches + rnd.nextInt(maxMatches - minMatches + 1);
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile < 0 || whichPile >= piles.length) return false;
        return 0 < numMatches && numMatches <= piles[whichPile];
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int n : piles) {
            if (n > 0) return false;
        }
        return true;
    }

    public boolean isEmpty(int whichPile) {
        return piles[whichPile] == 0;
    }

    public void flip() {
        player = 1 - player;
    }

    public String playerName() {
        return "Player " + (player == 0 ? "X" : "O");
    }

    public String toString() {
        String s = ">>> " + playerName() + " <<<\n";
        for (int n = 0; n < piles.length; n++) {
            s += n + " - " + "|".repeat(piles[n]) + "\n";
        }
        return s;
    }
}
