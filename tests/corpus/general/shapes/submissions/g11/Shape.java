public abstract class Shape implements Comparable<Shape> {
    public abstract double area();

    public abstract String name();

    @Override
    public String toString() { return describe(); }

    String describe() {
        return String.format("%s with area %.2f", name(), area());
    }

    @Override
    public int compareTo(Shape other) {
        return -Double.compare(other.area(), area());
    }
}
