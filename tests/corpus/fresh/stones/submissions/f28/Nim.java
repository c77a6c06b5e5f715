import java.io.*;
import java.util.UUID;

// I/O done the way my library book does it
public class Nim
{
   static DataInputStream dis = new DataInputStream(System.in);
   static PrintWriter out = new PrintWriter(System.out);

   static int getInt(String strPrompt) throws Exception
   {
      out.print(strPrompt);
      out.flush();
      return Integer.parseInt(dis.readLine().trim());
   }

   static int roll(int nSides)
   {
      return Math.floorMod(UUID.randomUUID().hashCode(), nSides);
   }

   static boolean playGame() throws Exception
   {
      int[] anPile = new int[2];
      anPile[0] = getInt("Stones for pile 0? ");
      anPile[1] = getInt("Stones for pile 1? ");
      out.println();
      for (;;)
      {
         out.println("Pile 0: " + anPile[0]);
         out.println("Pile 1: " + anPile[1]);
         int nPile, nTake;
         String strError = "";
         do
         {
            nPile = getInt(strError + "Which pile? ");
            nTake = getInt("How many stones? ");
            strError = "(" + nTake + " from pile " + nPile + " is illegal) ";
         }
         while (nPile < 0 || nPile > 1 || nTake < 1 || nTake > 3 || nTake > anPile[nPile]);
         anPile[nPile] -= nTake;
         out.println();
         if (anPile[0] + anPile[1] == 0) return false;

         nPile = anPile[0] == 0 ? 1 : anPile[1] == 0 ? 0 : roll(2);
         nTake = roll(Math.min(anPile[nPile], 3)) + 1;
         anPile[nPile] -= nTake;
         out.println("I take " + nTake + " from pile " + nPile);
         out.println();
         if (anPile[0] + anPile[1] == 0) return true;
      }
   }

   public static void main(String[] args) throws Exception
   {
      int nMine = 0, nYours = 0, nAgain = 1;
      while (nAgain == 1)
      {
         boolean bMine = playGame();
         if (bMine) nMine++; else nYours++;
         out.println(bMine ? "I win!" : "You win.");
         out.println();
         out.println("I've won " + nMine + ", you've won " + nYours + ".");
         nAgain = getInt("Play again (0=no, 1=yes)? ");
         out.println();
      }
      out.println("Thanks for playing!");
      out.close();
   }
}
