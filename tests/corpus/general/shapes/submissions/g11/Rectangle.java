public class Rectangle extends Shape {
    private final double dx;
    private final double dy;

    public Rectangle(double dx, double dy) {
        boolean valid = dx > 0 && dy > 0;
        if (!valid) {
            throw new IllegalArgumentException(dx + " x " + dy);
        }
        this.dx = dx;
        this.dy = dy;
    }

    public double area() { return dx * dy; }

    public double perimeter() { return dx * 2 + dy * 2; }

    public String name() { return "rectangle"; }
}
