import java.util.Scanner;

public class Nim {
	static Scanner kb = new Scanner(System.in);
	static boolean usersTurn = true;
	static int pileZero, pileOne;

	static void userMove() {
		System.out.println("Pile 0: " + pileZero);
		System.out.println("Pile 1: " + pileOne);
		boolean done = false;
		while (!done) {
			System.out.print("Which pile? ");
			int pile = kb.nextInt();
			System.out.print("How many stones? ");
			int stones = kb.nextInt();
			if (stones < 1 || stones > 3) {
				System.out.println("You have to take 1-3 stones.");
			} else if (pile == 0 && stones <= pileZero) {
				pileZero -= stones;
				done = true;
			} else if (pile == 1 && stones <= pileOne) {
				pileOne -= stones;
				done = true;
			} else {
				System.out.println("Those stones are not there.");
			}
		}
	}

	static void computerMove() {
		if (pileOne > 0) {
			pileOne--;
			System.out.println("I take 1 from pile 1");
		} else {
			pileZero--;
			System.out.println("I take 1 from pile 0");
		}
	}

	static boolean playGame() {
		System.out.print("Stones for pile 0? ");
		pileZero = kb.nextInt();
		System.out.print("Stones for pile 1? ");
		pileOne = kb.nextInt();
		System.out.println();
		while (pileZero > 0 || pileOne > 0) {
			if (usersTurn) userMove();
			else computerMove();
			System.out.println();
			usersTurn = !usersTurn;
		}
		// whoever is up next did not get the last stone
		return usersTurn;
	}

	public static void main(String[] args) {
		int compWins = 0, userWins = 0, again = 1;
		while (again != 0) {
			if (playGame()) {
				System.out.println("I win!");
				compWins++;
			} else {
				System.out.println("You win.");
				userWins++;
			}
			System.out.println();
			System.out.println("I've won " + compWins + ", you've won " + userWins + ".");
			System.out.print("Play again (0=no, 1=yes)? ");
			again = kb.nextInt();
			System.out.println();
		}
		System.out.println("Thanks for playing!");
	}
}
