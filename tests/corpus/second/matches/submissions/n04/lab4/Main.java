package lab4;

import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		Nim nim = new Nim();
		nim.populateEmptyBoard(3, 7);
		System.out.println("*****************");
		System.out.println("*  GAME OF NIM  *");
		System.out.println("*****************");
		while (nim.isGameOver() == false) {
			System.out.println();
			System.out.println(nim.toString());
			System.out.println("Enter the pile number:");
			int p = sc.nextInt();
			System.out.println("Enter the number of matches:");
			int m = sc.nextInt();
			while (!nim.isValidMove(p, m)) {
				System.out.println("Not a valid move, try again!");
				System.out.println("Enter the pile number:");
				p = sc.nextInt();
				System.out.println("Enter the number of matches:");
				m = sc.nextInt();
			}
			nim.makeMove(p, m);
		}
		nim.swap();
		System.out.println(nim.name() + " is the winner!!!");
		sc.close();
	}
}
