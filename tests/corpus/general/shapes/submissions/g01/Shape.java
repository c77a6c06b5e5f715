public abstract class Shape implements Comparable<Shape> {
    private String kind;

    protected Shape(String kind) {
        this.kind = kind;
    }

    public String name() { return kind; }

    public abstract double area();

    public int compareTo(Shape s) {
        if (area() < s.area()) return -1;
        if (area() > s.area()) return 1;
        return 0;
    }

    public String toString() {
        return kind + " with area " + String.format("%.2f", area());
    }
}
