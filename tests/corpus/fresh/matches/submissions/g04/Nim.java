import java.util.*;

public class Nim
{
	int[] piles;
	int player;

	public Nim()
	{
		piles = new int[3];
		player = 0;
		populateEmptyBoard(1, 5);
	}

	protected void populateEmptyBoard(int minMatches, int maxMatches)
	{
		piles = new Random().ints(piles.length, minMatches, maxMatches + 1).toArray();
	}

	public boolean isValidMove(int whichPile, int numMatches)
	{
		if (whichPile < 0 || whichPile >= piles.length || numMatches < 1)
			return false;
		else
			return numMatches <= piles[whichPile];
	}

	public void makeMove(int whichPile, int numMatches)
	{
		piles[whichPile] -= numMatches;
	}

	public boolean isGameOver()
	{
		return Arrays.equals(piles, new int[piles.length]);
	}

	public String toString()
	{
		String out = "Current player: " + player + "\n";
		for (int x = 0; x < piles.length; x++)
			out = out + x + ": " + "|".repeat(piles[x]) + "\n";
		return out;
	}

	public static void main(String[] args)
	{
		Scanner kb = new Scanner(System.in);
		Nim g = new Nim();
		while (!g.isGameOver())
		{
			System.out.println(g);
			System.out.print("Which pile? ");
			int pile = kb.nextInt();
			if (pile < 0 || pile > 2)
			{
				System.out.println("No such pile.");
				continue;
			}
			System.out.print("How many matches? ");
			int num = kb.nextInt();
			while (!g.isValidMove(pile, num)) //keep asking
			{
				System.out.print("Invalid. How many matches? ");
				num = kb.nextInt();
			}
			g.makeMove(pile, num);
			g.player = 1 - g.player;
		}
		System.out.println("Player " + (1 - g.player) + " wins!");
	}
}
