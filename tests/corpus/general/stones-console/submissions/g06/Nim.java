import java.util.Scanner;

public class Nim {
	static int pile0, pile1;
	static int compWins = 0;
	static int userWins = 0;
	static Scanner scan = new Scanner(System.in);

	public static void main(String[] args) {
		int yes = 1;
		while(yes == 1) {
			setup();
			while(true) {
				userGoes();
				if(over()) { userWins++; System.out.println("\nYou win."); break; }
				compGoes();
				if(over()) { compWins++; System.out.println("\nI win!"); break; }
			}
			System.out.println("\nI've won "+compWins+", you've won "+userWins+".");
			System.out.print("Play again (0=no, 1=yes)? ");
			yes = scan.nextInt();
			System.out.println();
		}
		System.out.println("Thanks for playing!");
	}

	static void setup() {
		System.out.print("Stones for pile 0? ");
		pile0 = scan.nextInt();
		System.out.print("Stones for pile 1? ");
		pile1 = scan.nextInt();
	}

	static boolean over() {
		return pile0 == 0 && pile1 == 0;
	}

	static void userGoes() {
		System.out.println();
		System.out.println("Pile 0: "+pile0);
		System.out.println("Pile 1: "+pile1);
		while(true) {
			System.out.print("Which pile? ");
			int x = scan.nextInt();
			System.out.print("How many stones? ");
			int y = scan.nextInt();
			if(x != 0 && x != 1) System.out.println("Error: no such pile");
			else if(y < 0 || y > 3) System.out.println("Error: bad number of stones");
			else if(x == 0 && y > pile0 || x == 1 && y > pile1) System.out.println("Error: not enough stones");
			else {
				if(x == 0) pile0 -= y; else pile1 -= y;
				return;
			}
		}
	}

	static void compGoes() {
		int y = (int)(Math.random()*3)+1;
		if(pile1 > 0) {
			if(y > pile1) y = pile1;
			pile1 -= y;
			System.out.println("\nI take "+y+" from pile 1");
		} else {
			if(y > pile0) y = pile0;
			pile0 -= y;
			System.out.println("\nI take "+y+" from pile 0");
		}
	}
}
