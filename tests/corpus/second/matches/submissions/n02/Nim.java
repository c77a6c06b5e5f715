import java.util.*;

public class Nim
{
   int piles[];
   int player;

   public Nim(int howMany)
   {
      piles = new int[howMany];
      player = 0;
      populateEmptyBoard(2, 6);
   }

   protected void populateEmptyBoard(int minMatches, int maxMatches)
   {
      for (int x = 0; x < piles.length; x++)
         piles[x] = (int) (Math.random() * (maxMatches - minMatches + 1)) + minMatches;
   }

   public boolean isValidMove(int whichPile, int numMatches)
   {
      return whichPile >= 0 && whichPile < piles.length && numMatches >= 1 && piles[whichPile] >= numMatches;
   }

   public void makeMove(int whichPile, int numMatches)
   {
      piles[whichPile] = piles[whichPile] - numMatches;
   }

   public boolean isGameOver()
   {
      return Arrays.stream(piles).sum() == 0;
   }

   public String letter()
   {
      return player == 0 ? "A" : "B";
   }

   public String toString()
   {
      String out = "";
      for (int x = 0; x < piles.length; x++)
      {
         out += x + ")";
         for (int y = 0; y < piles[x]; y++)
            out += " |";
         out += "\n";
      }
      return out + "Up next: Player " + letter();
   }

   public static void main(String[] args)
   {
      Scanner kb = new Scanner(System.in);
      Nim n = new Nim(3);
      do
      {
         System.out.println(n);
         int row, amount;
         do
         {
            System.out.println("Row?");
            row = kb.nextInt();
            System.out.println("Amount?");
            amount = kb.nextInt();
         } while (!n.isValidMove(row, amount));
         n.makeMove(row, amount);
         n.player = (n.player + 1) % 2;
      } while (!n.isGameOver());
      System.out.println("GAME OVER. The winner is Player " + n.letter() + ".");
   }
}
