import java.util.Scanner;

public class Nim {

	private int[] piles;
	private int player;

	public Nim() {
		piles = new int[4];
		populateEmptyBoard(1, 5);
	}

	protected void populateEmptyBoard(int minMatches, int maxMatches) {
		for (int a = 0; a < piles.length; a++) {
			piles[a] = minMatches + (int) ((maxMatches - minMatches + 1) * Math.random());
		}
	}

	public boolean isValidMove(int whichPile, int numMatches) {
		if (whichPile < 0 || whichPile >= piles.length) return false;
		if (numMatches < 1) return false;
		if (numMatches > piles[whichPile]) return false;
		return true;
	}

	public void makeMove(int whichPile, int numMatches) {
		// pick them up one at a time
		while (numMatches > 0 && piles[whichPile] > 0) {
			piles[whichPile]--;
			numMatches--;
		}
	}

	public boolean isGameOver() {
		for (int a : piles) if (a > 0) return false;
		return true;
	}

	public String toString() {
		String board = "";
		for (int a = 0; a < piles.length; a++) board += a + " : " + "|".repeat(piles[a]) + "\n";
		return board + "Player " + player + " goes now";
	}

	public static void main(String[] args) {
		Scanner keyboard = new Scanner(System.in);
		Nim nim = new Nim();
		while (!nim.isGameOver()) {
			System.out.println(nim);
			int amount = 1;
			System.out.print("Pile to take from: ");
			int pile = keyboard.nextInt();
			boolean ok = nim.isValidMove(pile, amount);
			System.out.print("Amount to take: ");
			amount = keyboard.nextInt();
			if (ok && amount > 0) {
				nim.makeMove(pile, amount);
				nim.player = 1 - nim.player;
			} else System.out.println("Can't do that!");
		}
		nim.player = 1 - nim.player;
		System.out.println("Player " + nim.player + " is the champion!");
	}
}
