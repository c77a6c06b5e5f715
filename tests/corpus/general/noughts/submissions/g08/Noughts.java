import java.util.ArrayList;
import java.util.Random;
import java.util.Scanner;

public class Noughts {
	static char[][] board = { {'.','.','.'}, {'.','.','.'}, {'.','.','.'} };
	static Scanner input = new Scanner(System.in);

	public static void main(String[] args) {
		System.out.println("You are X and I am O.");
		drawBoard();
		while (true) {
			userTurn();
			if (checkWin('X')) end("You win!");
			if (emptyCells().isEmpty()) end("It is a draw.");
			ArrayList<Integer> options = emptyCells();
			int pick = options.get(new Random().nextInt(options.size()));
			board[pick / 3][pick % 3] = 'O';
			System.out.println("I take cell " + (pick + 1) + ".");
			if (checkWin('O')) end("You lose!");
			drawBoard();
		}
	}

	static void end(String message) {
		drawBoard();
		System.out.println(message);
		System.exit(0);
	}

	static void userTurn() {
		System.out.print("Your cell: ");
		int cell;
		try {
			cell = Integer.parseInt(input.nextLine()) - 1;
		} catch (NumberFormatException ex) {
			cell = -1;
		}
		if (cell < 0 || cell > 8) {
			System.out.println("Enter a number from 1 to 9.");
			userTurn();
		} else if (board[cell / 3][cell % 3] == 'X') {
			System.out.println("That one is taken.");
			userTurn();
		} else {
			board[cell / 3][cell % 3] = 'X';
		}
	}

	static ArrayList<Integer> emptyCells() {
		ArrayList<Integer> list = new ArrayList<>();
		for (int i = 0; i < 9; i++)
			if (board[i / 3][i % 3] == '.') list.add(i);
		return list;
	}

	static boolean checkWin(char p) {
		for (int i = 0; i < 3; i++) {
			if (board[i][0] == p && board[i][1] == p && board[i][2] == p) return true; //rows
			if (board[0][i] == p && board[1][i] == p && board[2][i] == p) return true; //columns
		}
		if (board[0][0] == p && board[1][1] == p && board[2][2] == p) return true;
		return board[0][2] == p && board[1][1] == p && board[2][0] == p;
	}

	static void drawBoard() {
		for (int r = 0; r < 3; r++) {
			System.out.println(board[r][0] + " | " + board[r][1] + " | " + board[r][2]);
			if (r != 2) System.out.println("---------");
		}
	}
}
