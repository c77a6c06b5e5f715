import java.util.Scanner;

public class Till {
    static Scanner keyboard = new Scanner(System.in);

    public static void main(String[] args) {
        int itemCount = 0;
        int discountPercent = 0;
        double runningTotal = 0;

        System.out.println("Welcome to the Corner Shop");
        String selection = showMenu();
        while (!"0".equals(selection)) {
            if ("1".equals(selection)) {
                runningTotal += askInRange("Price? ", 0.01, 1000.0);
                itemCount += 1;
            } else if ("2".equals(selection)) {
                discountPercent = (int) askInRange("Percent? ", 0.0, 100.0);
            } else if ("3".equals(selection)) {
                double saved = runningTotal * (discountPercent / 100.0);
                System.out.println("Items: " + itemCount);
                System.out.printf("Total: %.2f", runningTotal - saved);
                System.out.println();
            } else {
                System.out.println("Error: That is not a menu item.");
            }
            selection = showMenu();
        }
        System.out.println("Goodbye.");
    }

    /** Prints the menu and gets the answer. */
    public static String showMenu() {
        System.out.println("1) Add  2) Discount  3) Bill  0) Quit");
        System.out.print("Choice? ");
        return keyboard.nextLine().trim();
    }

    /** Gets a number between the two limits. */
    public static double askInRange(String question, double bottom, double top) {
        double number = askNumber(question);
        while (number < bottom || number > top) {
            System.out.println("Error: That is outside the limits.");
            number = askNumber(question);
        }
        return number;
    }

    /** Gets any number. */
    public static double askNumber(String question) {
        System.out.print(question);
        String text = keyboard.nextLine().trim();
        while (!text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)")) {
            System.out.println("Error: That is not a number.");
            System.out.print(question);
            text = keyboard.nextLine().trim();
        }
        return Double.parseDouble(text);
    }
}
