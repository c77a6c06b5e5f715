import java.util.Scanner;

public class Till
{
    static Scanner in = new Scanner(System.in);
    static double subtotal = 0.0;
    static double factor = 1.0;
    static int count = 0;

    public static void main(String[] args)
    {
        System.out.println("Welcome to the Corner Shop");
        boolean open = true;
        while (open)
        {
            System.out.println("1) Add  2) Discount  3) Bill  0) Quit");
            System.out.print("Choice? ");
            switch (in.next())
            {
                case "1":
                    subtotal += getNumber("Price? ", 0.01, 1000);
                    count++;
                    System.out.println("Added.");
                    break;
                case "2":
                    factor *= 1 - getNumber("Percent? ", 0, 100) / 100;
                    break;
                case "3":
                    System.out.println("Items: " + count);
                    System.out.printf("Total: %.2f%n", subtotal * factor);
                    break;
                case "0":
                    open = false;
                    break;
                default:
                    System.out.println("Error: there is no such choice.");
            }
        }
        System.out.println("Goodbye.");
    }

    // keeps asking until it is ok
    static double getNumber(String q, double lo, double hi)
    {
        while (true)
        {
            System.out.print(q);
            if (in.hasNextDouble())
            {
                double d = in.nextDouble();
                if (d >= lo && d <= hi)
                    return d;
                System.out.println("Error: that number is not allowed.");
            }
            else
            {
                in.next();
                System.out.println("Error: that is not a number.");
            }
        }
    }
}
