import java.math.BigDecimal;
import java.util.Scanner;

public class Till {
    private static final Scanner KEYS = new Scanner(System.in);

    public static void main(String[] args) {
        Basket basket = new Basket();
        System.out.println("Welcome to Penny Market!");
        for (String pick = menu(); !pick.equals("0"); pick = menu()) {
            switch (pick) {
                case "1" -> basket.put(read("Price? ", "0.01", "1000"));
                case "2" -> basket.setPercent(read("Percent? ", "0", "100"));
                case "3" -> System.out.println(basket);
                default -> System.out.println("Error: unknown option");
            }
        }
        System.out.println("Goodbye.");
    }

    private static String menu() {
        System.out.print("1) Add  2) Discount  3) Bill  0) Quit\nChoice? ");
        return KEYS.nextLine().strip();
    }

    private static BigDecimal read(String prompt, String min, String max) {
        System.out.print(prompt);
        BigDecimal value;
        try {
            value = new BigDecimal(KEYS.nextLine().strip());
        } catch (NumberFormatException ex) {
            System.out.println("Error: I need a number");
            return read(prompt, min, max);
        }
        if (value.compareTo(new BigDecimal(min)) < 0 || value.compareTo(new BigDecimal(max)) > 0) {
            System.out.println("Error: must be between " + min + " and " + max);
            return read(prompt, min, max);
        }
        return value;
    }
}
