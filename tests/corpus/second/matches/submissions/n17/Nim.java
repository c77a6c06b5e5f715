import java.util.Random;
import java.util.Scanner;

public class Nim {
	private int[] piles;
	private int player;
	static Scanner scnr = new Scanner(System.in);

	public Nim() {
		piles = new int[4];
		populateEmptyBoard(1, 6);
		player = new Random().nextBoolean() ? 1 : 0;
	}

	protected void populateEmptyBoard(int minMatches, int maxMatches) {
		Random randGen = new Random();
		for (int i = 0; i < piles.length; ++i) {
			piles[i] = randGen.nextInt(maxMatches - minMatches + 1) + minMatches;
		}
	}

	public boolean isValidMove(int whichPile, int numMatches) {
		return (whichPile >= 0) && (whichPile < piles.length) && (numMatches > 0) && (numMatches <= piles[whichPile]);
	}

	public void makeMove(int whichPile, int numMatches) {
		piles[whichPile] -= numMatches;
	}

	public boolean isGameOver() {
		for (int i = 0; i < piles.length; ++i) {
			if (piles[i] > 0) {
				return false;
			}
		}
		return true;
	}

	public String toString() {
		String output = "PLAYER " + player + "\n";
		for (int i = 0; i < piles.length; ++i) {
			output += "PILE " + i + " ";
			for (int j = 0; j < piles[i]; ++j) {
				output += "|";
			}
			output += "\n";
		}
		return output;
	}

	static int promptMovePile() {
		System.out.println("Type the pile you want:");
		return scnr.nextInt();
	}

	static int promptMoveNum() {
		System.out.println("Type how many matches you want:");
		return scnr.nextInt();
	}

	public static void main(String[] args) {
		Nim nim = new Nim();
		System.out.println("Player " + nim.player + " will start.");
		while (!nim.isGameOver()) {
			System.out.println(nim);
			int userPile = promptMovePile();
			int userNum = promptMoveNum();
			if (!nim.isValidMove(userPile, userNum)) {
				System.out.println("That move is not possible, enter a different one.");
				userPile = promptMovePile();
				userNum = promptMoveNum();
			}
			nim.makeMove(userPile, userNum);
			nim.player = 1 - nim.player;
		}
		nim.player = 1 - nim.player;
		System.out.println("You win, player " + nim.player + " :)");
	}
}
