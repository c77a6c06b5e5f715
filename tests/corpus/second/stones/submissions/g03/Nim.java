import java.io.*;

/** Two pile Nim against the computer. */
public class Nim
{
    private static final BufferedReader READER = new BufferedReader(new InputStreamReader(System.in));

    /** Prompts for one number. */
    private static int number(String prompt)
    {
        System.out.print(prompt);
        System.out.flush();
        try
        {
            return Integer.parseInt(READER.readLine().trim());
        }
        catch (IOException e)
        {
            throw new UncheckedIOException(e);
        }
    }

    /** Plays one game and says whether the computer won. */
    static boolean playGame()
    {
        int left = number("Stones for pile 0? ");
        int right = number("Stones for pile 1? ");
        boolean myTurn = false;
        while (left + right > 0)
        {
            System.out.println();
            if (myTurn)
            {
                int from = right > 0 ? 1 : 0;
                int count = (from == 1 ? right : left) >= 2 ? 2 : 1;
                if (from == 1) right -= count; else left -= count;
                System.out.printf("I take %d from pile %d%n", count, from);
            }
            else
            {
                System.out.printf("Pile 0: %d%nPile 1: %d%n", left, right);
                int from = number("Which pile? ");
                int count = number("How many stones? ");
                int available = from == 0 ? left : from == 1 ? right : 0;
                if (count < 1 || count > 3 || count > available)
                {
                    System.err.printf("ERROR: take %d from pile %d is not allowed%n", count, from);
                    continue;
                }
                if (from == 1) right -= count; else left -= count;
            }
            myTurn = !myTurn;
        }
        return !myTurn;
    }

    /** Runs the match. */
    public static void main(String[] args)
    {
        int games = 0;
        int wins = 0;
        do
        {
            if (games++ > 0) System.out.println();
            boolean won = playGame();
            if (won) wins++;
            System.out.printf("%n%s%n%nI've won %d, you've won %d.%n", won ? "I win!" : "You win.", wins, games - wins);
        }
        while (number("Play again (0=no, 1=yes)? ") != 0);
        System.out.printf("%nThanks for playing!%n");
    }
}
