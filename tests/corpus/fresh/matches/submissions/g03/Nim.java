import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

public class Nim {
    protected int[] piles = new int[4];
    protected int player = ThreadLocalRandom.current().nextInt(2);

    public Nim(int minMatches, int maxMatches) {
        populateEmptyBoard(minMatches, maxMatches);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Arrays.setAll(piles, i -> ThreadLocalRandom.current().nextInt(minMatches, maxMatches + 1));
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        try {
            return piles[whichPile] >= numMatches && numMatches > 0;
        } catch (ArrayIndexOutOfBoundsException e) {
            return false;
        }
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        return Arrays.stream(piles).allMatch(p -> p == 0);
    }

    public void flip() {
        player ^= 1;
    }

    // people count from 1
    public int displayNumber() {
        return player + 1;
    }

    @Override
    public String toString() {
        StringBuilder sb = new StringBuilder();
        for (int i = 0; i < piles.length; i++) {
            sb.append(String.format("Pile %d: %s(%d)%n", i, "| ".repeat(piles[i]), piles[i]));
        }
        return sb.append("It is Player ").append(displayNumber()).append("'s turn.").toString();
    }
}
