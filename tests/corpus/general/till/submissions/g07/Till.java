import java.util.*;

public class Till {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        List<Double> bought = new LinkedList<>();
        double sale = 0;

        System.out.println("Welcome to the Corner Shop");
        loop:
        while (true) {
            System.out.println("1) Add  2) Discount  3) Bill  0) Quit");
            System.out.print("Choice? ");
            String w = keyboard.next();
            switch (w) {
            case "0": break loop;
            case "1":
                bought.add(grab(keyboard, true));
                System.out.println("Added.");
                break;
            case "2":
                sale = grab(keyboard, false) / 100;
                break;
            case "3":
                double all = 0;
                for (Double b : bought) { all += b; }
                System.out.println("Number of items: " + bought.size());
                System.out.printf("Total: $%.2f\n", all * (1 - sale));
                break;
            default:
                System.out.println("Error: wrong choice");
            }
        }
        System.out.println("Goodbye!");
    }

    // true for a price, false for a percent
    static double grab(Scanner k, boolean price) {
        for (;;) {
            System.out.print(price ? "Price? " : "Percent? ");
            try {
                double v = k.nextDouble();
                if (price ? (v >= 0.01 && v <= 1000) : (v >= 0 && v <= 100)) return v;
                System.out.println("Error: out of range");
            } catch (InputMismatchException e) {
                k.next();
                System.out.println("Error: not a number");
            }
        }
    }
}
