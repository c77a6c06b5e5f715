import java.util.Scanner;

/** Lab 1. Nim against the computer. */
public class Nim {
    private static final Scanner INPUT = new Scanner(System.in);

    /** Prints a prompt and returns the number typed. */
    private static int ask(String prompt) {
        System.out.print(prompt);
        return Integer.parseInt(INPUT.next());
    }

    /** Plays one game. Returns true when the program wins. */
    static boolean playGame() {
        int left = ask("Stones for pile 0? ");
        int right = ask("Stones for pile 1? ");

        for (;;) {
            System.out.printf("%nPile 0: %d%nPile 1: %d%n", left, right);

            // Try the move on copies so the user can see what is wrong with it.
            while (true) {
                int pile = ask("Which pile? ");
                int count = ask("How many stones? ");
                int newLeft = pile == 0 ? left - count : left;
                int newRight = pile == 1 ? right - count : right;
                if (pile != 0 && pile != 1) {
                    System.out.println("Pile " + pile + ": 0 stones, because it does not exist");
                } else if (newLeft < 0 || newRight < 0) {
                    System.out.println("Impossible, that would leave");
                    System.out.println("Pile 0: " + newLeft);
                    System.out.println("Pile 1: " + newRight);
                    System.out.println("so I did not do it.");
                } else if (count < 1 || count > 3) {
                    System.out.println("Sorry, 1 to 3 only. Still Pile 0: " + left + " Pile 1: " + right);
                } else {
                    left = newLeft;
                    right = newRight;
                    break;
                }
            }
            if (left == 0 && right == 0) {
                return false;
            }

            // The program clears out pile 1 first.
            int grab = Math.min(2, right > 0 ? right : left);
            System.out.printf("%nI take %d from pile %d%n", grab, right > 0 ? 1 : 0);
            if (right > 0) {
                right -= grab;
            } else {
                left -= grab;
            }
            if (left == 0 && right == 0) {
                return true;
            }
        }
    }

    /** Repeats games and shows the record. */
    public static void main(String[] args) {
        int games = 0;
        int programWins = 0;
        boolean again = true;
        while (again) {
            boolean won = playGame();
            games++;
            programWins += won ? 1 : 0;
            System.out.printf("%n%s%n%n", won ? "I win!" : "You win.");
            System.out.printf("I've won %d, you've won %d.%n", programWins, games - programWins);
            again = ask("Play again (0=no, 1=yes)? ") == 1;
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
