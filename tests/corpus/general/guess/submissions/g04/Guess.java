import java.util.*;

public class Guess
{
	static Scanner console = new Scanner(System.in);
	static Random rand = new Random();

	public static void main(String[] args)
	{
		int games = 1;
		int total = oneGame();
		int fewest = total;
		while (wantsMore())
		{
			int t = oneGame();
			games = games + 1;
			total = total + t;
			if (t < fewest) { fewest = t; }
		}
		report(games, total, fewest);
	}

	// plays a single game
	public static int oneGame()
	{
		int hidden = rand.nextInt(100) + 1;
		int tries = 0;
		System.out.println("I have picked a number from 1 to 100.");
		while (true)
		{
			System.out.print("Your guess: ");
			int n = console.nextInt();
			if (n <= 0 || n >= 101) { System.out.println("Invalid guess."); continue; }
			tries++;
			if (n == hidden) break;
			System.out.println("Go " + (n < hidden ? "higher." : "lower."));
		}
		System.out.println("You found it in " + tries + (tries == 1 ? " try!" : " tries!"));
		return tries;
	}

	public static boolean wantsMore()
	{
		System.out.print("Another game? ");
		String s = console.next();
		System.out.println();
		return s.toLowerCase().startsWith("y");
	}

	// overall results
	public static void report(int games, int total, int fewest)
	{
		double mean = total / games;
		System.out.println("Games played: " + games);
		System.out.println("Total tries: " + total);
		System.out.printf("Mean tries: %.1f\n", mean);
		System.out.println("Best game: " + fewest);
	}
}
