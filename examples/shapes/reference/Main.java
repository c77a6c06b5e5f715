import java.util.Scanner;

/** Measures shapes until the user quits. */
public class Main {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        while (true) {
            System.out.print("1) Square  2) Rectangle  0) Quit? ");
            int choice = keyboard.nextInt();
            if (choice == 0) {
                return;
            }
            System.out.print("Width? ");
            double width = keyboard.nextDouble();
            if (choice == 1) {
                System.out.println(new Square(width));
            } else {
                System.out.print("Height? ");
                System.out.println(new Rectangle(width, keyboard.nextDouble()));
            }
        }
    }
}
