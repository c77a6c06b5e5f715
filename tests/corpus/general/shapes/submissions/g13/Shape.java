import java.util.Locale;

public abstract class Shape implements Comparable<Shape>
{
  public abstract double area();
  public abstract double perimeter();
  public abstract String name();

  protected static void checkSides(double... all)
  {
    for (int i = 0; i < all.length; i++)
      if (all[i] <= 0)
        throw new IllegalArgumentException("side " + (i + 1) + " is not positive");
  }

  public int compareTo(Shape o)
  {
    if (o.area() > area())
      return -1;
    else if (area() > o.area())
      return +1;
    else
      return 0;
  }

  public String toString()
  {
    // Locale because my laptop prints commas
    return String.format(Locale.US, "%s with area %.2f", name(), area());
  }
}
