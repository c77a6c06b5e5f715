/* Inheritance lab part 1 */
public abstract class Shape implements Comparable<Shape> {
    protected String label = "shape";

    public String name() {
        return label;
    }

    public abstract double area();

    public int compareTo(Shape otherShape) {
        double a1 = area(), a2 = otherShape.area();
        return Double.compare(a1, a2);
    }

    public String toString() {
        return String.format("%s with area %.02f", name(), area());
    }
}
