import java.util.Random;

public class Nim {
    public int[] piles;
    public int player;

    public Nim() {
        piles = new int[3];
        player = 0;
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random r = new Random();
        for (int i = 0; i < piles.length; i++) {
            int n = r.nextInt(maxMatches + 1);
            while (n < minMatches) {
                n = r.nextInt(maxMatches + 1);
            }
            piles[i] = n;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile >= 0 && whichPile < piles.length && numMatches > 0 && piles[whichPile] >= numMatches) {
            return true;
        } else {
            return false;
        }
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int i = 0; i < piles.length; i++) {
            if (piles[i] > 0) {
                return false;
            }
        }
        return true;
    }

    public String toString() {
        String s = "+-----------------+\n";
        s += "  Player " + (player + 1) + " of 2\n";
        for (int i = 0; i < piles.length; i++) {
            s += "  " + i + " :: ";
            for (int j = 1; j <= piles[i]; j++) {
                s += "|";
                if (j % 5 == 0) {
                    s += " "; // groups of five are easier to count
                }
            }
            s += "\n";
        }
        return s + "+-----------------+";
    }
}
