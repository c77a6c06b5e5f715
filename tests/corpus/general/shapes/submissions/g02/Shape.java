/**
 * Parent of all the shapes
 */
public abstract class Shape implements Comparable<Shape>
{
    abstract public String name();
    abstract public double area();

    public String toString()
    {
        String a = String.format("%.2f", this.area());
        return this.name() + " with area " + a;
    }

    // negative = smaller, positive = bigger
    public int compareTo(Shape that)
    {
        return (int) (this.area() - that.area());
    }
}
