// Shape.java
public abstract class Shape implements Comparable<Shape> {

    public abstract double area();

    public abstract String name();

    public int compareTo(Shape other) {
        double diff = area() - other.area();
        if (diff == 0) {
            return 0;
        } else if (diff < 0) {
            return -1;
        } else {
            return 1;
        }
    }

    public String toString() {
        StringBuilder b = new StringBuilder(name());
        b.append(" with area ");
        b.append(String.format("%.2f", area()));
        return b.toString();
    }
}
