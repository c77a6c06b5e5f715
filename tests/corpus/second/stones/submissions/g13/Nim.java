import java.util.Scanner;

public class Nim {
    static final int MAX_TAKE = 3;
    static final String RULES = String.join("\n",
        "----------------------------------",
        "That move is not legal. Remember:",
        "  1. Which pile? Answer 0 or 1.",
        "  2. How many stones? Answer 1 to 3.",
        "  3. Take the last stone and you win.",
        "----------------------------------");
    static Scanner lines = new Scanner(System.in).useDelimiter("\\n");

    /** Reads the number on the next line. */
    static int next(String format, Object... values) {
        System.out.format(format, values);
        return Integer.parseInt(lines.next().trim());
    }

    /** Plays a single game. */
    static boolean playGame() {
        var piles = new int[] {next("Stones for pile %d? ", 0), next("Stones for pile %d? ", 1)};
        var total = piles[0] + piles[1];
        while (true) {
            System.out.format("%nPile 0: %d%nPile 1: %d%n", piles[0], piles[1]);
            var pile = next("Which pile? ");
            var take = next("How many stones? ");
            while (pile < 0 || pile > 1 || take < 1 || take > MAX_TAKE || take > piles[pile]) {
                System.out.format("%n%s%n%n", RULES);
                pile = next("Which pile? ");
                take = next("How many stones? ");
            }
            piles[pile] -= take;
            total -= take;
            if (total == 0) return false;

            // prefer the pile the user did not touch
            if (piles[1 - pile] > 0) pile = 1 - pile;
            take = Math.min(take, piles[pile]);
            piles[pile] -= take;
            total -= take;
            System.out.format("%nI take %d from pile %d%n", take, pile);
            if (total == 0) return true;
        }
    }

    /** Plays until told to stop. */
    public static void main(String[] args) {
        int program = 0, user = 0, again = 1;
        while (again == 1) {
            var won = playGame();
            if (won) program++; else user++;
            System.out.format("%n%s%n%n", won ? "I win!" : "You win.");
            again = next("I've won %d, you've won %d.%nPlay again (0=no, 1=yes)? ", program, user);
            System.out.println();
        }
        System.out.println("Thanks for playing!");
        lines.close();
    }
}
