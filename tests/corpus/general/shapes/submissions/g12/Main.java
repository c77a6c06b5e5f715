/* Inheritance lab part 4 */
import java.util.Scanner;

public class Main {
    static Scanner key = new Scanner(System.in);

    static void doSquare() {
        System.out.print("Width? ");
        Shape sh = new Square(key.nextDouble());
        System.out.println(sh);
    }

    static void doRectangle() {
        System.out.print("Width? ");
        double one = key.nextDouble();
        System.out.print("Height? ");
        double two = key.nextDouble();
        Shape sh = new Rectangle(one, two);
        System.out.println(sh);
    }

    public static void main(String[] args) {
        boolean done = false;
        do {
            System.out.print("1) Square  2) Rectangle  0) Quit? ");
            switch (key.nextInt()) {
                case 1: doSquare(); break;
                case 2: doRectangle(); break;
                case 0: done = true; break;
            }
        } while (!done);
    }
}
