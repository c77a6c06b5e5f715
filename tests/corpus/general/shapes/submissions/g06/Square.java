// Square.java
public class Square extends Rectangle {
    public Square(double b) {
        super(b, b);
    }

    public String name() {
        return "square";
    }
}
