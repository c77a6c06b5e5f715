import java.util.Scanner;

public class Nim {
	static Scanner sc = new Scanner(System.in);
	static int p0;
	static int p1;

	static void human() {
		System.out.print("Which pile? ");
		int p = sc.nextInt();
		System.out.print("How many stones? ");
		int n = sc.nextInt();
		boolean inRange = n == 1 || n == 2 || n == 3;
		if(inRange && p == 0 && p0 >= n) p0 -= n;
		else if(inRange && p == 1 && p1 >= n) p1 -= n;
		else {
			System.out.println("Nope. Go again.");
			human();
		}
	}

	static void bot() {
		if(p1 < p0) {
			p0--;
			System.out.println("\nI take 1 from pile 0");
			return;
		}
		p1--;
		System.out.println("\nI take 1 from pile 1");
	}

	static boolean playGame() {
		System.out.print("Stones for pile 0? ");
		p0 = sc.nextInt();
		System.out.print("Stones for pile 1? ");
		p1 = sc.nextInt();
		do {
			System.out.println("\nPile 0: " + p0 + "\nPile 1: " + p1);
			human();
			if(p0 + p1 == 0) return false;
			bot();
		} while(p0 + p1 > 0);
		return true;
	}

	public static void main(String[] args) {
		int w = 0, l = 0, keepGoing = 1;
		while(keepGoing == 1) {
			if(playGame()) { l++; System.out.println("\nYou lose."); }
			else { w++; System.out.println("\nYou win."); }
			System.out.println("\nYou've won " + w + ", I've won " + l + ".");
			System.out.print("Play again (0=no, 1=yes)? ");
			keepGoing = sc.nextInt();
			System.out.println();
		}
		System.out.println("Thanks for playing!");
	}
}
