import java.util.Comparator;

public abstract class Shape implements Comparable<Shape> {
   private static final Comparator<Shape> BY_AREA = Comparator.comparingDouble(Shape::area);

   /** @return the area */
   public abstract double area();

   /** @return what it is called */
   public abstract String name();

   public int compareTo(Shape rhs) {
      return BY_AREA.compare(this, rhs);
   }

   public String toString() {
      return String.join(" ", name(), "with area", String.format("%.2f", area()));
   }
}
