/** A flat figure. */
public abstract class Shape implements Comparable<Shape> {
    public abstract double area();

    public abstract String name();

    @Override
    public int compareTo(Shape other) {
        return Double.compare(area(), other.area());
    }

    @Override
    public String toString() {
        return String.format("%s with area %.2f", name(), area());
    }
}
