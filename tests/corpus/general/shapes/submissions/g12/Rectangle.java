/* Inheritance lab part 2 */
public class Rectangle extends Shape {
    protected double w;
    protected double h;

    public Rectangle(double width, double height) throws IllegalArgumentException {
        if ((width <= 0) || (height <= 0))
            throw new IllegalArgumentException("Error - side too small");
        label = "rectangle";
        w = width;
        h = height;
    }

    public double area() {
        return (w * h);
    }

    public double perimeter() {
        return (2 * (w + h));
    }
}
