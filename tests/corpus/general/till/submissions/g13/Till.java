import java.util.Scanner;

public class Till {
	static Scanner keyboard = new Scanner(System.in);

	public static void main(String[] args) {
		System.out.println("Welcome to the Night Owl Store");
		serve(0, 0.0, 0.0);
		System.out.println("Goodbye.");
	}

	// one trip round the menu, then calls itself with the new numbers
	static void serve(int howMany, double amount, double deal) {
		System.out.println("1) Add" + "  2) Discount" + "  3) Bill" + "  0) Quit");
		System.out.print("Choice? ");
		String key = keyboard.next();

		if (key.compareTo("1") == 0) {
			serve(howMany + 1, amount + price(), deal);
		} else if (key.compareTo("2") == 0) {
			serve(howMany, amount, percent());
		} else if (key.compareTo("3") == 0) {
			System.out.println("Items: " + howMany);
			System.out.println(String.format("Total: %.2f", amount * (1.0 - deal / 100.0)));
			serve(howMany, amount, deal);
		} else if (key.compareTo("0") != 0) {
			System.out.println("Error: Sorry, I don't know that one.");
			serve(howMany, amount, deal);
		}
	}

	static double price() {
		System.out.print("Price? ");
		if (!keyboard.hasNextDouble()) {
			keyboard.next(); // throw it away
			System.out.println("Error: Sorry, a price is a number.");
			return price();
		}
		double p = keyboard.nextDouble();
		if (p > 1000 || p < 0.01) {
			System.out.println("Error: Sorry, we don't sell at that price.");
			return price();
		}
		return p;
	}

	static double percent() {
		System.out.print("Percent? ");
		if (!keyboard.hasNextDouble()) {
			keyboard.next();
			System.out.println("Error: Sorry, a percent is a number.");
			return percent();
		}
		double p = keyboard.nextDouble();
		if (p > 100 || p < 0) {
			System.out.println("Error: Sorry, that discount is impossible.");
			return percent();
		}
		return p;
	}
}
