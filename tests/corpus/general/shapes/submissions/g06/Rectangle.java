// Rectangle.java
public class Rectangle extends Shape {
    private double base, height;

    public Rectangle(double b, double h) {
        if (!(b > 0 && h > 0)) {
            throw new IllegalArgumentException("Not a real rectangle");
        }
        base = b;
        height = h;
    }

    public double area() {
        double a = base * height;
        return a;
    }

    public double perimeter() {
        double p = base * 2 + height * 2;
        return p;
    }

    public String name() {
        return "rectangle";
    }
}
