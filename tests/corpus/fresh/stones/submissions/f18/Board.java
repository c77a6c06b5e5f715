/** The two piles. */
public class Board {
    private final int[] piles;

    public Board(int first, int second) {
        piles = new int[] {first, second};
    }

    /** Removes stones, or throws if the rules forbid it. */
    public void take(int pile, int stones) {
        if (pile < 0 || pile >= piles.length) {
            throw new IllegalMoveException("Index " + pile + " out of bounds for 2 piles");
        }
        if (stones < 1 || stones > 3 || stones > piles[pile]) {
            throw new IllegalMoveException("cannot take " + stones);
        }
        piles[pile] -= stones;
    }

    public int fullestPile() {
        return piles[0] >= piles[1] ? 0 : 1;
    }

    public boolean isEmpty() {
        return piles[fullestPile()] == 0;
    }

    @Override
    public String toString() {
        return "Pile 0: " + piles[0] + System.lineSeparator() + "Pile 1: " + piles[1];
    }
}
