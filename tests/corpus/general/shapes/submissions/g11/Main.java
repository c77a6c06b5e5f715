import java.util.Scanner;

public class Main {
    private static final Scanner STDIN = new Scanner(System.in);

    private static double number(String prompt) {
        System.out.print(prompt);
        return Double.parseDouble(STDIN.next());
    }

    private static Shape nextShape() {
        var choice = (int) number("1) Square  2) Rectangle  0) Quit? ");
        return switch (choice) {
            case 0 -> null;
            case 1 -> new Square(number("Width? "));
            default -> new Rectangle(number("Width? "), number("Height? "));
        };
    }

    public static void main(String[] args) {
        for (var shape = nextShape(); shape != null; shape = nextShape()) {
            System.out.println(shape.describe());
        }
    }
}
