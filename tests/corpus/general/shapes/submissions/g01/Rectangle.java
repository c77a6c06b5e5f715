public class Rectangle extends Shape {
    private double w, h;

    public Rectangle(double w, double h) {
        this("rectangle", w, h);
    }

    // Square uses this one
    protected Rectangle(String kind, double w, double h) {
        super(kind);
        if (Math.min(w, h) <= 0) throw new IllegalArgumentException("bad size");
        this.w = w;
        this.h = h;
    }

    public double area() { return w * h; }
    public double perimeter() { return w + w + h + h; }
}
