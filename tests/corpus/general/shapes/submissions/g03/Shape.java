public abstract class Shape implements Comparable<Shape> {
  public abstract double area();

  // works for any subclass so no need to override
  public String name() {
    return getClass().getSimpleName().toLowerCase();
  }

  @Override public int compareTo(Shape o) {
    return (int) Math.signum(area() - o.area());
  }

  @Override public String toString() {
    return "%s with area %.2f".formatted(name(), area());
  }
}
