import java.util.concurrent.ThreadLocalRandom;

/** The board and the state of one game of Nim. */
public class Nim {
    private int[] piles;
    private int player;

    public Nim() {
        this(3);
    }

    public Nim(int numPiles) {
        this(numPiles, 1, 5);
    }

    public Nim(int numPiles, int minMatches, int maxMatches) {
        piles = new int[numPiles];
        populateEmptyBoard(minMatches, maxMatches);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int i = 0; i < piles.length; i++) {
            piles[i] = ThreadLocalRandom.current().nextInt(minMatches, maxMatches + 1);
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        boolean exists = 0 <= whichPile && whichPile < piles.length;
        return exists && 1 <= numMatches && numMatches <= piles[whichPile];
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        int i = 0;
        while (i < piles.length && piles[i] == 0) {
            i++;
        }
        return i == piles.length;
    }

    public int getPlayer() {
        return player;
    }

    public void flipPlayer() {
        player ^= 1;
    }

    @Override
    public String toString() {
        StringBuilder sb = new StringBuilder("==== Player " + player + " to move ====\n");
        for (int i = 0; i < piles.length; i++) {
            sb.append(String.format("[%d] %-8s (%d left)%n", i, "|".repeat(piles[i]), piles[i]));
        }
        return sb.toString();
    }
}
