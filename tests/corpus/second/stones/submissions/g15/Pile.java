/** One pile of stones. */
public class Pile {
    private int size;

    public Pile(int size) {
        this.size = size;
    }

    public int getSize() {
        return size;
    }

    public void take(int count) throws IllegalMoveException {
        if (count < 1 || count > 3) throw new IllegalMoveException("count out of range: " + count);
        if (count > size) throw new IllegalMoveException("wanted " + count + " but found " + size);
        size -= count;
    }
}
