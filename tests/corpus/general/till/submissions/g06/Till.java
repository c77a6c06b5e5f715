import java.util.Scanner;

// Shop till program
public class Till {
    private double total;
    private double discount;
    private int numItems;
    private Scanner sc = new Scanner(System.in);

    public static void main(String[] args) {
        Till t = new Till();
        t.start();
    }

    public void start() {
        System.out.println("Welcome to the Corner Shop");
        String option;
        do {
            System.out.println("1) Add  2) Discount  3) Bill  0) Quit");
            System.out.print("Choice? ");
            option = sc.nextLine().trim();
            if (option.equals("1")) addItem();
            else if (option.equals("2")) discount = input("Percent? ", 0, 100);
            else if (option.equals("3")) printBill();
            else if (option.equals("0")) System.out.println("Goodbye.");
            else System.out.println("Error: there is no such choice.");
        } while (!option.equals("0"));
    }

    public void addItem() {
        total += input("Price? ", 0.01, 1000);
        numItems++;
        System.out.println("Added.");
    }

    public void printBill() {
        total = total - total * (discount / 100);
        System.out.println("Items: " + numItems);
        System.out.printf("Total: %.2f%n", total);
    }

    public double input(String msg, double min, double max) {
        Double result = null;
        while (result == null) {
            System.out.print(msg);
            try {
                result = Double.valueOf(sc.nextLine());
                if (result < min || result > max) {
                    System.out.println("Error: too big or too small.");
                    result = null;
                }
            } catch (NumberFormatException nfe) {
                System.out.println("Error: that is not a number.");
            }
        }
        return result;
    }
}
