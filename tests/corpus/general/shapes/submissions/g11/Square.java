public final class Square extends Rectangle {
    public Square(double d) { super(d, d); }

    @Override
    public String name() { return "square"; }
}
