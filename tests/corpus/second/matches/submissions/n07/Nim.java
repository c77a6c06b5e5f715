public class Nim {
    private int[] piles;
    private int player;

    public Nim() {
        piles = new int[3];
        populateEmptyBoard(1, 5);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        java.util.Random rand = new java.util.Random();
        for (int i = 0; i < piles.length; i++)
            piles[i] = rand.nextInt((maxMatches + 1) - minMatches) + minMatches;
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile < 0 || whichPile > piles.length)
            return false;
        else if (numMatches <= 0 || numMatches > piles[whichPile])
            return false;
        else
            return true;
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int i = 0; i < piles.length; i++)
            if (piles[i] != 0)
                return false;
        return true;
    }

    public int getPlayer() { return player; }

    public void setPlayer(int p) { player = p; }

    public String toString() {
        String result = "Player #" + (player + 1) + "\n";
        for (int i = 0; i < piles.length; i++) {
            result += "Row " + i + " - ";
            for (int k = 1; k <= piles[i]; k++)
                result += "|";
            result += "\n";
        }
        return result;
    }
}
