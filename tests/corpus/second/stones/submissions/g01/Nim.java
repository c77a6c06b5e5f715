import java.util.Scanner;

public class Nim {
    static Scanner keyboard = new Scanner(System.in);

    // Keeps asking until a whole number is typed.
    static int ask(String question) {
        System.out.print(question);
        while (!keyboard.hasNextInt()) {
            String junk = keyboard.next();
            System.out.print(junk + " is not a number. " + question);
        }
        return keyboard.nextInt();
    }

    // Plays one game; true means the computer won.
    static boolean playGame() {
        int[] piles = {ask("Stones for pile 0? "), ask("Stones for pile 1? ")};
        while (true) {
            System.out.println("\nPile 0: " + piles[0] + "\nPile 1: " + piles[1]);
            int p = ask("Which pile? ");
            while (p < 0 || p > 1 || piles[p] == 0) {
                System.out.println("I can't let you take from pile " + p + ".");
                p = ask("Which pile? ");
            }
            int most = Math.min(3, piles[p]);
            int n = ask("How many stones? ");
            while (n < 1 || n > most) {
                n = ask("Pile " + p + " allows 1 to " + most + ", not " + n + ": ");
            }
            piles[p] -= n;
            if (piles[0] + piles[1] == 0) return false;

            // grab as much as possible from the bigger pile
            p = piles[1] > piles[0] ? 1 : 0;
            n = Math.min(3, piles[p]);
            piles[p] -= n;
            System.out.println("\nI take " + n + " from pile " + p);
            if (piles[0] + piles[1] == 0) return true;
        }
    }

    // Repeats games and keeps the score.
    public static void main(String[] args) {
        int me = 0, you = 0, again;
        do {
            if (playGame()) {
                me++;
                System.out.println("\nI win!");
            } else {
                you++;
                System.out.println("\nYou win.");
            }
            System.out.println("\nI've won " + me + ", you've won " + you + ".");
            again = ask("Play again (0=no, 1=yes)? ");
            System.out.println();
        } while (again == 1);
        System.out.println("Thanks for playing!");
        keyboard.close();
    }
}
