import java.util.ArrayList;
import java.util.Scanner;

public class Main {

	private Scanner reader = new Scanner(System.in);
	private ArrayList<Shape> made = new ArrayList<>(); // for the sorting extension, not finished

	private boolean once() {
		System.out.print("1) Square  2) Rectangle  0) Quit? ");
		int command = Integer.valueOf(reader.nextLine().trim());
		if (command == 0) return false;

		System.out.print("Width? ");
		double first = Double.valueOf(reader.nextLine());
		if (command == 1) {
			made.add(new Square(first));
		} else {
			System.out.print("Height? ");
			made.add(new Rectangle(first, Double.valueOf(reader.nextLine())));
		}
		System.out.println(made.get(made.size() - 1));
		return true;
	}

	public static void main(String[] args) {
		Main ui = new Main();
		while (ui.once()) { }
	}
}
