public class Rectangle extends Shape {
   private double wid;
   private double hgt;

   public Rectangle(double wid, double hgt) {
      this.wid = positive(wid);
      this.hgt = positive(hgt);
   }

   private static double positive(double v) {
      if (v <= 0) {
         throw new IllegalArgumentException("Expected a positive side");
      }
      return v;
   }

   /** @return distance round the outside */
   public double perimeter() {
      return 2 * wid + hgt;
   }

   public double area() {
      return wid * hgt;
   }

   public String name() {
      return "rectangle";
   }
}
