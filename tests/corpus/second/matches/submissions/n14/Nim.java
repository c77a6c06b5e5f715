import java.util.Scanner;

public class Nim
{
    private int[] piles;
    private int player;
    private Scanner in = new Scanner(System.in);

    public Nim()
    {
        piles = new int[3];
        player = 0;
        populateEmptyBoard(3, 6);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches)
    {
        int i = 0;
        while (i < piles.length)
        {
            piles[i] = (int) (Math.random() * (maxMatches + 1 - minMatches)) + minMatches;
            i++;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches)
    {
        boolean valid = false;
        if (whichPile >= 0 && whichPile < piles.length)
        {
            valid = numMatches > 0 && numMatches <= piles[whichPile];
        }
        return valid;
    }

    public void makeMove(int whichPile, int numMatches)
    {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver()
    {
        int left = 0;
        for (int p : piles)
        {
            left += p;
        }
        return left == 0;
    }

    public String toString()
    {
        String s = "Now playing: Player " + player + "\n";
        for (int i = 0; i < piles.length; i++)
        {
            s += "Heap " + i + " = " + "|".repeat(piles[i]) + "\n";
        }
        return s;
    }

    public int promptMovePile()
    {
        System.out.print("What heap do you choose? ");
        return in.nextInt();
    }

    public int promptMoveNum()
    {
        System.out.print("How many matchsticks? ");
        return in.nextInt();
    }

    public static void main(String[] args)
    {
        Nim myGame = new Nim();
        while (!myGame.isGameOver())
        {
            System.out.println(myGame);
            int heap = myGame.promptMovePile();
            while (!myGame.isValidMove(heap, 1))
            {
                System.out.println("You can't take from there.");
                heap = myGame.promptMovePile();
            }
            int num = myGame.promptMoveNum();
            while (!myGame.isValidMove(heap, num))
            {
                System.out.println("You can't take that many.");
                num = myGame.promptMoveNum();
            }
            myGame.makeMove(heap, num);
            myGame.player = 1 - myGame.player;
        }
        myGame.player = 1 - myGame.player;
        System.out.println("Good job Player " + myGame.player + "! You are the winner.");
    }
}
