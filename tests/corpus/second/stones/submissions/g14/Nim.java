import java.util.Scanner;

public class Nim {
   static Scanner stdin = new Scanner(System.in);

   public static void main(String[] args) {
      int myScore = 0;
      int yourScore = 0;
      int go;
      do {
         if (playGame() == true) {
            myScore++;
            System.out.println("I Win!");
         }
         else {
            yourScore++;
            System.out.println("You Win!");
         }
         System.out.println();
         System.out.println("I have won " + myScore + ", you have won " + yourScore + ".");
         System.out.print("Play again? (0=no, 1=yes) ");
         go = stdin.nextInt();
         System.out.println();
      } while (go == 1);
      System.out.println("Thanks for playing!");
   }

   static boolean playGame() {
      System.out.print("Stones for pile 0? ");
      int pile0 = stdin.nextInt();
      System.out.print("Stones for pile 1? ");
      int pile1 = stdin.nextInt();
      System.out.println();
      while (true) {
         System.out.println("Pile 0: " + pile0);
         System.out.println("Pile 1: " + pile1);
         System.out.print("Which pile? ");
         int choice = stdin.nextInt();
         int limit = (choice == 0) ? pile0 : pile1;
         System.out.print("How many stones? ");
         int stones = stdin.nextInt();
         while (choice < 0 || choice > 1 || stones < 1 || stones > 3 || stones > limit) {
            System.out.println("Sorry, you can't do that.");
            System.out.print("Which pile? ");
            choice = stdin.nextInt();
            System.out.print("How many stones? ");
            stones = stdin.nextInt();
         }
         if (choice == 0) pile0 -= stones;
         else pile1 -= stones;
         System.out.println();
         if (pile0 <= 0 && pile1 <= 0) return false;
         if (pile0 > 0) {
            pile0 -= 1;
            System.out.println("I take 1 from pile 0.\n");
         }
         else {
            pile1 -= 1;
            System.out.println("I take 1 from pile 1.\n");
         }
         if (pile0 <= 0 && pile1 <= 0) return true;
      }
   }
}
