public class Square extends Rectangle {
   private static final String NAME = "square";

   public Square(double len) {
      super(len, len);
   }

   public String name() {
      return NAME;
   }
}
