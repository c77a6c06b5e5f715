import java.util.*;

public class Sticks
{
	public static void main(String[] args)
	{
		Scanner kb = new Scanner(System.in);
		int left = 0;
		do
		{
			System.out.println("How many sticks (1-30)?");
			String t = kb.next();
			if (t.matches("\\d{1,2}") && Integer.parseInt(t) <= 30) left = Integer.parseInt(t);
			if (left == 0) System.out.println("Invalid amount.");
		} while (left == 0);

		int player = 0; // 1 = user 2 = bot
		while (player == 0)
		{
			System.out.println("Who starts (Player, Computer)?");
			String t = kb.next();
			if (t.equalsIgnoreCase("Player")) player = 1;
			else if (t.equalsIgnoreCase("Computer")) player = 2;
			else System.out.println("Invalid name.");
		}

		while (left != 0)
		{
			for (int i = 0; i < left; i++) System.out.print("|");
			System.out.println();
			int take = 0;
			if (player == 1)
			{
				while (take == 0)
				{
					System.out.println("Player, how many do you take?");
					String t = kb.next();
					if (t.matches("[123]") && Integer.parseInt(t) <= left) take = Integer.parseInt(t);
					else System.out.println("Invalid move.");
				}
			}
			else
			{
				take = Math.max(1, (left + 3) % 4);
				System.out.println("Computer takes " + take + ".");
			}
			left -= take;
			player = 3 - player;
		}
		if (player == 1) System.out.println("Player wins!");
		else System.out.println("Computer wins!");
	}
}
