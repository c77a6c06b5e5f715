public class Rectangle extends Shape {
  private final double[] sides;

  public Rectangle(double a, double b) {
    sides = new double[] {a, b, a, b};
    for (double s : sides)
      if (s <= 0) throw new IllegalArgumentException(s + " is not a length");
  }

  public double perimeter() {
    double p = 0;
    for (double s : sides) p += s;
    return p;
  }

  @Override public double area() {
    return sides[0] * sides[1];
  }
}
