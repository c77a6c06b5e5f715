import java.util.Random;
import java.util.Scanner;

/* Guessing game
   CS1 lab */
public class Guess {
  public static final int MAX = 100;

  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    Random generator = new Random();
    int secretNumber = 1 + generator.nextInt(MAX);
    int played = 0;
    int sum = 0;
    int record = 0;
    boolean keepGoing = true;

    while (keepGoing) {
      System.out.println("I have picked a number from 1 to " + MAX + ".");
      int attempts = 0;
      boolean correct = false;
      while (!correct) {
        System.out.print("Your guess: ");
        int guess = Integer.parseInt(input.nextLine());
        if (guess < 1 || guess > MAX) {
          System.out.println("Error - guess not in range");
        } else if (guess < secretNumber) {
          attempts++;
          System.out.println("Go higher.");
        } else if (guess > secretNumber) {
          attempts++;
          System.out.println("Go lower.");
        } else {
          attempts++;
          correct = true;
        }
      }
      String ending = " tries!";
      if (attempts == 1) ending = " try!";
      System.out.println("You found it in " + attempts + ending);
      if (played == 0 || attempts < record) record = attempts;
      played++;
      sum += attempts;
      System.out.print("Another game? ");
      keepGoing = input.nextLine().substring(0, 1).equalsIgnoreCase("y");
      System.out.println();
    }
    System.out.println("Games played: " + played);
    System.out.println("Total tries: " + sum);
    System.out.println("Mean tries: " + String.format("%.1f", sum / (played * 1.0)));
    System.out.println("Best game: " + record);
    input.close();
  }
}
