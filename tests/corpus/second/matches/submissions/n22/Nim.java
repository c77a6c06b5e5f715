import java.util.Random;
import java.util.Scanner;

public class Nim {
    private static final int NUM_PILES = 3;
    private static final int FEWEST = 1;
    private static final int MOST = 5;

    private int[] piles;
    private int player;

    // the array is made in populateEmptyBoard
    public Nim() {
        populateEmptyBoard(FEWEST, MOST);
        player = 1;
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        if (piles == null) {
            piles = new int[NUM_PILES];
        }
        Random random = new Random();
        for (int i = 0; i < piles.length; i++) {
            piles[i] = random.nextInt(maxMatches - minMatches + 1) + minMatches;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        return whichPile >= 0 && whichPile < piles.length && numMatches > 0 && numMatches <= piles[whichPile];
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int pile : piles) {
            if (pile > 0) {
                return false;
            }
        }
        return true;
    }

    public String toString() {
        String result = "";
        for (int i = 0; i < piles.length; i++) {
            result += String.format("%-7s <- pile %d\n", "|".repeat(piles[i]), i);
        }
        return result + "(player " + player + "'s go)";
    }

    private static void playOneGame(Scanner in) {
        Nim game = new Nim();
        while (!game.isGameOver()) {
            System.out.println(game);
            System.out.print("Choose your pile [0-" + (NUM_PILES - 1) + "]: ");
            int pile = in.nextInt();
            System.out.print("Choose how many to remove: ");
            int num = in.nextInt();
            if (game.isValidMove(pile, num)) {
                game.makeMove(pile, num);
                game.player = 1 - game.player;
            } else {
                System.out.println("!! Invalid !!");
            }
        }
        game.player = 1 - game.player;
        System.out.println("Well done, player " + game.player + ". You have won.");
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        do {
            playOneGame(in);
            System.out.print("Another game? (y/n) ");
        } while (in.hasNext() && in.next().equalsIgnoreCase("y"));
        System.out.println("Bye!");
    }
}
