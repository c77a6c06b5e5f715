import java.util.Scanner;

public class Nim {
    static Scanner source;
    static int[] state;

    // Sets up each game, then lets playGame finish it.
    public static void main(String... args) {
        source = new Scanner(System.in);
        int forMe = 0, forYou = 0;
        while (true) {
            state = new int[] {query("Stones for pile 0? "), query("Stones for pile 1? ")};
            System.out.println();
            if (playGame()) {
                forMe++;
                System.out.println("I win!");
            } else {
                forYou++;
                System.out.println("You win.");
            }
            System.out.println("\nI've won " + forMe + ", you've won " + forYou + ".");
            if (query("Play again (0=no, 1=yes)? ") == 0) {
                System.out.print("\nThanks for playing!\n\n");
                System.exit(0);
            }
            System.out.println();
        }
    }

    static int query(String s) {
        System.out.print(s);
        return source.nextInt();
    }

    // Base case: somebody empties the board. Otherwise recurse.
    static boolean playGame() {
        System.out.println("Pile 0: " + state[0] + "\nPile 1: " + state[1]);
        int i = query("Which pile? ");
        int n = query("How many stones? ");
        if (i < 0 || i > 1 || n < 1 || n > 3 || n > state[i]) {
            System.out.println("\n*** 0 stones taken: illegal move ***\n");
            return playGame();
        }
        state[i] -= n;
        System.out.println();
        if (state[0] + state[1] == 0) return false;

        i = state[0] % 4 > state[1] % 4 || state[1] == 0 ? 0 : 1;
        n = Math.max(1, Math.abs(state[0] % 4 - state[1] % 4));
        state[i] -= n;
        System.out.println("I take " + n + " from pile " + i + "\n");
        return state[0] + state[1] == 0 || playGame();
    }
}
