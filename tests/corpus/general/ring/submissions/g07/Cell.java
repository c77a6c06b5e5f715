public class Cell<T> {
    private T thing;
    private Cell<T> left, right;

    public Cell(T thing) { this.thing = thing; }

    public T getThing() { return thing; }
    public Cell<T> getLeft() { return left; }
    public Cell<T> getRight() { return right; }

    // a <-> b
    public static <T> void join(Cell<T> a, Cell<T> b) {
        a.right = b;
        b.left = a;
    }
}
