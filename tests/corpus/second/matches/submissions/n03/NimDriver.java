import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class NimDriver {
    private static final BufferedReader IN = new BufferedReader(new InputStreamReader(System.in));

    private static int promptMovePile(int who) throws IOException {
        System.out.print("Player " + who + ", take from which pile? ");
        return Integer.parseInt(IN.readLine().trim());
    }

    private static int promptMoveNum(int pile) throws IOException {
        System.out.print("Take how many from pile " + pile + "? ");
        return Integer.parseInt(IN.readLine().trim());
    }

    public static void main(String[] args) throws IOException {
        Nim game = new Nim(4);
        if (Math.random() < 0.5) {
            game.flipPlayer();
        }
        System.out.println("Flipping a coin... Player " + game.getPlayer() + " wins the toss and goes first.");
        System.out.print(game);
        while (!game.isGameOver()) {
            int pile = promptMovePile(game.getPlayer());
            int num = promptMoveNum(pile);
            if (!game.isValidMove(pile, num)) {
                System.err.println("Illegal move: cannot take " + num + " from pile " + pile + ".");
                continue;
            }
            game.makeMove(pile, num);
            System.out.println("Player " + game.getPlayer() + " took " + num + " from pile " + pile + ".");
            game.flipPlayer();
            System.out.print(game);
        }
        game.flipPlayer();
        System.out.println("Player " + game.getPlayer() + " took the last match and wins!");
    }
}
