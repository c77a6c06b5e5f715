import java.util.Scanner;

public class Nim {
	static Scanner scan = new Scanner(System.in);

	public static boolean playGame() {
		System.out.print("Stones for pile 0? ");
		int pile0 = scan.nextInt();
		System.out.print("Stones for pile 1? ");
		int pile1 = scan.nextInt();
		System.out.println("");

		while (true) {
			System.out.println("Pile 0: " + pile0);
			System.out.println("Pile 1: " + pile1);
			System.out.print("Which pile? ");
			int choice = scan.nextInt();
			System.out.print("How many stones? ");
			int amount = scan.nextInt();
			//check the pile
			while (choice != 0 && choice != 1) {
				System.out.println("The pile has to be 0 or 1.");
				System.out.print("Which pile? ");
				choice = scan.nextInt();
				System.out.print("How many stones? ");
				amount = scan.nextInt();
			}
			//check the stones
			while (amount < 1 || amount > 3 || amount > (choice == 0 ? pile0 : pile1)) {
				System.out.println("You can not take that many.");
				System.out.print("Which pile? ");
				choice = scan.nextInt();
				System.out.print("How many stones? ");
				amount = scan.nextInt();
			}
			if (choice == 0)
				pile0 = pile0 - amount;
			else
				pile1 = pile1 - amount;
			System.out.println("");
			if (pile0 == 0 && pile1 == 0)
				return false;
			//computer
			if (pile0 != 0) {
				pile0 = pile0 - 1;
				System.out.println("I take 1 from pile 0");
			} else {
				pile1 = pile1 - 1;
				System.out.println("I take 1 from pile 1");
			}
			System.out.println("");
			if (pile0 == 0 && pile1 == 0)
				return true;
		}
	}

	public static void main(String[] args) {
		int compScore = 0;
		int userScore = 0;
		int answer = 1;
		while (answer != 0) {
			boolean result = playGame();
			if (result == true) {
				System.out.println("I win!");
				compScore = compScore + 1;
			} else {
				System.out.println("You win.");
				userScore = userScore + 1;
			}
			System.out.println("");
			System.out.println("I've won " + compScore + ", you've won " + userScore + ".");
			System.out.print("Play again (0=no, 1=yes)? ");
			answer = scan.nextInt();
			System.out.println("");
		}
		System.out.println("Thanks for playing!");
	}
}
