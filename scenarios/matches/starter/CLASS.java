public class {{class}} {
    int[] piles;
    int player;

    public {{class}}() {
        // TODO: make 3 piles of 1 to 5 matches.
    }

    public {{class}}(int numPiles) {
        // TODO: make numPiles piles of 1 to 5 matches.
    }

    public {{class}}(int numPiles, int minMatches, int maxMatches) {
        // TODO: make numPiles piles, and fill them with populateEmptyBoard.
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        // TODO
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        // TODO
        return false;
    }

    public void makeMove(int whichPile, int numMatches) {
        // TODO
    }

    public boolean isGameOver() {
        // TODO
        return false;
    }

    public String toString() {
        // TODO
        return "";
    }

    public static void main(String[] args) {
        // TODO: let two people play one game.
    }
}
