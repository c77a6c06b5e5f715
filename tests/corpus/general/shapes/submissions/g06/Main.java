// Main.java
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        double width = 0;
        double height = 0;

        while (true) {
            System.out.print("1) Square  2) Rectangle  0) Quit? ");
            int answer = Integer.parseInt(input.nextLine().trim());
            if (answer == 0) {
                System.exit(0);
            }

            // get the measurements
            System.out.print("Width? ");
            width = Double.parseDouble(input.nextLine());
            if (answer == 2) {
                System.out.print("Height? ");
                height = Double.parseDouble(input.nextLine());
            }

            // make the shape
            Shape shape;
            if (height == 0) {
                shape = new Square(width);
            } else {
                shape = new Rectangle(width, height);
            }
            System.out.println(shape);
        }
    }
}
