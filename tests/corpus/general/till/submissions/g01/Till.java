import java.util.Scanner;

public class Till {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        // TODO: write your program here.
        double sum = 0;
        double off = 0;
        int things = 0;
        String c = "";
        System.out.println("Welcome to my shop");
        while (!c.equals("0")) {
            System.out.println("1) Add  2) Discount  3) Bill  0) Quit");
            System.out.print("Choice? ");
            c = keyboard.nextLine().trim();
            if (c.equals("1")) {
                boolean good = false;
                while (good == false) {
                    System.out.print("Price? ");
                    String s = keyboard.nextLine();
                    try {
                        double p = Double.parseDouble(s);
                        if (p >= 0.01 && p <= 1000) {
                            sum = sum + p;
                            things++;
                            good = true;
                        } else System.out.println("Error: price out of range");
                    } catch (NumberFormatException e) {
                        System.out.println("Error: numbers only");
                    }
                }
                System.out.println("Added.");
            } else if (c.equals("2")) {
                boolean good = false;
                while (good == false) {
                    System.out.print("Percent? ");
                    String s = keyboard.nextLine();
                    try {
                        double p = Double.parseDouble(s);
                        if (p >= 0 && p <= 100) {
                            off = p;
                            good = true;
                        } else System.out.println("Error: percent out of range");
                    } catch (NumberFormatException e) {
                        System.out.println("Error: numbers only");
                    }
                }
            } else if (c.equals("3")) {
                System.out.println("Items: " + things);
                System.out.printf("Total: %.2f\n", sum - sum * (off / 100));
            } else if (!c.equals("0")) {
                System.out.println("Error: pick 0, 1, 2 or 3");
            }
        }
        System.out.println("Goodbye.");
    }
}
