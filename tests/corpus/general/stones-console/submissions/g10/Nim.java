import java.util.Scanner;

/**
 * Plays Nim against the user.
 */
public class Nim {

    public static final int LIMIT = 3;

    /** Runs games until the user stops. */
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        boolean keepPlaying = true;

        while (keepPlaying) {
            // set everything up
            int myWins = 0;
            int yourWins = 0;
            int[] stones = {prompt(input, "Stones for pile 0? "), prompt(input, "Stones for pile 1? ")};

            String message = play(input, stones);
            if (message.startsWith("I")) {
                myWins++;
            } else {
                yourWins++;
            }
            System.out.println();
            System.out.println(message);
            System.out.println();
            System.out.println("I've won " + myWins + ", you've won " + yourWins + ".");
            keepPlaying = prompt(input, "Play again (0=no, 1=yes)? ") == 1;
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }

    /** Plays one round, then the rest of the game. */
    public static String play(Scanner input, int[] stones) {
        System.out.println();
        for (int i = 0; i < stones.length; i++) {
            System.out.println("Pile " + i + ": " + stones[i]);
        }
        while (!tryMove(stones, prompt(input, "Which pile? "), prompt(input, "How many stones? "))) {
            System.out.println("Error: please make a legal move.");
        }
        if (stones[0] + stones[1] == 0) {
            return "You win.";
        }

        // try the biggest moves first
        for (int code = 2 * LIMIT + 1; code >= 2; code--) {
            if (tryMove(stones, code % 2, code / 2)) {
                System.out.println();
                System.out.println("I take " + code / 2 + " from pile " + code % 2);
                break;
            }
        }
        return stones[0] + stones[1] == 0 ? "I win!" : play(input, stones);
    }

    /** Makes the move if it is legal. */
    public static boolean tryMove(int[] stones, int index, int number) {
        if (index < 0 || index > 1 || number < 1 || number > LIMIT || number > stones[index]) {
            return false;
        }
        stones[index] -= number;
        return true;
    }

    /** Reads one number. */
    public static int prompt(Scanner input, String text) {
        System.out.print(text);
        return input.nextInt();
    }
}
