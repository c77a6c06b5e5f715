/** The two piles. */
public class Board {
    private final int[] stones;

    Board(int first, int second) {
        stones = new int[] {first, second};
    }

    Verdict check(int pile, int amount) {
        if (pile < 0 || pile >= stones.length) return Verdict.NO_PILE;
        if (amount < 1 || amount > 3) return Verdict.BAD_AMOUNT;
        return amount > stones[pile] ? Verdict.TOO_MANY : Verdict.OK;
    }

    void remove(int pile, int amount) {
        stones[pile] -= amount;
    }

    boolean isEmpty() {
        return stones[0] == 0 && stones[1] == 0;
    }

    @Override
    public String toString() {
        return "Pile 0: " + stones[0] + "\nPile 1: " + stones[1];
    }
}
