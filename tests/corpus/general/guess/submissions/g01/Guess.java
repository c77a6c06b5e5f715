import java.util.Scanner;

public class Guess {
    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        int numGames = 0, allTries = 0;
        int best = Integer.MAX_VALUE;
        char c;

        do {
            int num = (int)(Math.random() * 100) + 1;
            //System.out.println(num);
            System.out.println("I have picked a number from 1 to 100.");
            int count = 0;
            int g = -1;
            while (g != num) {
                System.out.print("Your guess: ");
                g = kb.nextInt();
                if (g > 100 || g < 1) {
                    System.out.println("Please stay between 1 and 100!");
                }
                else {
                    count++;
                    if (g > num) System.out.println("Go lower.");
                    if (g < num) System.out.println("Go higher.");
                }
            }
            if (count == 1)
                System.out.println("You found it in 1 try!");
            else
                System.out.println("You found it in " + count + " tries!");
            numGames++;
            allTries += count;
            best = Math.min(best, count);
            System.out.print("Another game? ");
            c = kb.next().charAt(0);
            System.out.println();
        } while (c == 'y' || c == 'Y');

        System.out.println("Games played: " + numGames);
        System.out.println("Total tries: " + allTries);
        System.out.printf("Mean tries: %.1f%n", (double) allTries / numGames);
        System.out.println("Best game: " + best);
    }
}
