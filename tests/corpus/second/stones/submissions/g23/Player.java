public interface Player {
    /** Makes one legal move. */
    void move(int[] piles);
}
