import java.util.Scanner;

class Nim {
   static Scanner reader = new Scanner(System.in);

   public static void main(String[] args) {
      int oldMine = 0, oldYours = 0;
      while (true) {
         int mine = 0, yours = 0;
         if (playGame()) mine = 1; else yours = 1;
         System.out.println(mine == 1 ? "I win!" : "You win.");
         System.out.println();
         // add this game on to what we had before
         System.out.println("I've won " + (oldMine + mine) + ", you've won " + (oldYours + yours) + ".");
         oldMine = mine;
         oldYours = yours;
         System.out.print("Play again (0=no, 1=yes)? ");
         int r = reader.nextInt();
         System.out.println();
         if (r == 0) break;
      }
      System.out.println("Thanks for playing!");
   }

   static boolean playGame() {
      int p[] = {0, 0};
      System.out.print("Stones for pile 0? ");  p[0] = reader.nextInt();
      System.out.print("Stones for pile 1? ");  p[1] = reader.nextInt();
      System.out.println();
      int turn;
      // even turns are the human
      for (turn = 0; p[0] > 0 || p[1] > 0; turn++) {
         int x, y;
         if (turn % 2 == 0) {
            System.out.println("Pile 0: " + p[0] + "\nPile 1: " + p[1]);
            boolean bad;
            do {
               System.out.print("Which pile? ");  x = reader.nextInt();
               System.out.print("How many stones? ");  y = reader.nextInt();
               bad = x < 0 || x > 1 || y < 1 || y > 3 || y > p[x];
               if (bad) System.out.println("Illegal move.");
            } while (bad);
         } else {
            x = p[1] == 0 ? 0 : 1;
            y = 1;
            System.out.println("I take " + y + " from pile " + x);
         }
         p[x] -= y;
         System.out.println();
      }
      return turn % 2 == 0;
   }
}
