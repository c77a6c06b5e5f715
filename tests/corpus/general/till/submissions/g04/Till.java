import java.util.ArrayList;
import java.util.Scanner;

public class Till {

	static boolean isNumber(String s) {
		try {
			Double.parseDouble(s);
			return true;
		} catch(Exception e) {
			return false;
		}
	}

	static boolean okPrice(String s) {
		return isNumber(s) && Double.parseDouble(s) >= 0.01 && Double.parseDouble(s) <= 1000;
	}

	static boolean okPercent(String s) {
		return isNumber(s) && Double.parseDouble(s) >= 0 && Double.parseDouble(s) < 100;
	}

	public static void main(String[] args) {
		Scanner keyboard = new Scanner(System.in);
		ArrayList<Double> cart = new ArrayList<Double>();
		double pct = 0;
		System.out.println("Welcome to the Campus Store");
		while(true) {
			System.out.println("1) Add  2) Discount  3) Bill  0) Quit");
			System.out.print("Choice? ");
			String ans = keyboard.nextLine().trim();
			if(ans.equals("1")) {
				System.out.print("Price? ");
				ans = keyboard.nextLine();
				while(!okPrice(ans)) {
					System.out.println("Error: invalid price.");
					System.out.print("Price? ");
					ans = keyboard.nextLine();
				}
				cart.add(Double.parseDouble(ans));
				System.out.println("Added.");
			}
			else if(ans.equals("2")) {
				System.out.print("Percent? ");
				ans = keyboard.nextLine();
				while(!okPercent(ans)) {
					System.out.println("Error: invalid percent.");
					System.out.print("Percent? ");
					ans = keyboard.nextLine();
				}
				pct = Double.parseDouble(ans);
			}
			else if(ans.equals("3")) {
				double t = 0;
				for(double d : cart) t += d;
				System.out.println("Items: " + cart.size());
				System.out.println("Total: " + String.format("%.2f", t * (100 - pct) / 100));
			}
			else if(ans.equals("0")) {
				System.out.println("Goodbye.");
				break;
			}
			else System.out.println("Error: invalid choice.");
		}
	}
}
