/* Inheritance lab part 3 */
public class Square extends Rectangle {
    protected String label = "square";

    public Square(double size) {
        super(size, size);
    }
}
