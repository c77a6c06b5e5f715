public class Square extends Rectangle {
    public Square(double s) {
        super("square", s, s);
    }
}
