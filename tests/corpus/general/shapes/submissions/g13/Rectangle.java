public class Rectangle extends Shape
{
  private double longSide, shortSide;

  public Rectangle(double p, double q)
  {
    checkSides(p, q);
    longSide = Math.max(p, q);
    shortSide = Math.min(p, q);
  }

  public double area()      { return longSide * shortSide; }
  public double perimeter() { return 2 * longSide + 2 * shortSide; }

  public String name()
  {
    if (this instanceof Square)
      return "square";
    return "rectangle";
  }
}
