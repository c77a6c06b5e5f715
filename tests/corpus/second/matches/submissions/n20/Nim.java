import java.util.Random;

public class Nim {
    private int[] piles;
    private int player;

    public Nim() {
        piles = new int[3];
        populateEmptyBoard(2, 7);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random rand = new Random();
        for (int i = 0; i < piles.length; i++)
            piles[i] = rand.nextInt(maxMatches - minMatches + 1) + minMatches;
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile < 0 || whichPile >= piles.length)
            return false;
        return numMatches > 0 && getPile(whichPile) >= numMatches;
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int i = 0; i < piles.length; i++)
            if (getPile(i) > 0)
                return false;
        return true;
    }

    public int getPile(int i) {
        return piles[i];
    }

    public int getPlayer() {
        return player;
    }

    public void switchTurns() {
        if (player == 0)
            player = 1;
        else
            player = 0;
    }

    public String toString() {
        String s = "Player " + player + " is choosing\n";
        for (int i = 0; i < piles.length; i++)
            s += "Stack " + i + ":  " + "| ".repeat(piles[i]).trim() + "\n";
        return s;
    }
}
