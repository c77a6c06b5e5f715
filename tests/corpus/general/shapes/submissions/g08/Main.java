import java.util.Scanner;

public class Main {
   private static final int QUIT = 0, SQUARE = 1;

   public static void main(String[] args) {
      Scanner scnr = new Scanner(System.in);
      int userChoice = -1;
      while (userChoice != QUIT) {
         System.out.print("1) Square  2) Rectangle  0) Quit? ");
         userChoice = scnr.nextInt();
         if (userChoice == QUIT) continue;
         System.out.print("Width? ");
         double userWidth = scnr.nextDouble();
         if (userChoice == SQUARE) {
            System.out.printf("%s%n", new Square(userWidth));
            continue;
         }
         System.out.print("Height? ");
         System.out.printf("%s%n", new Rectangle(userWidth, scnr.nextDouble()));
      }
   }
}
