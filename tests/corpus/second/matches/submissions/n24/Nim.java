import java.util.Random;
import java.util.Scanner;

public class Nim {
    int[] piles = new int[4];
    int player;

    public Nim() {
        populateEmptyBoard(1, 4);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random rand = new Random();
        for (int i = 0; i < piles.length; i++) {
            piles[i] = minMatches + rand.nextInt(maxMatches - minMatches + 1);
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        for (int i = 0; i < piles.length; i++) {
            if (i == whichPile) {
                return numMatches >= 1 && numMatches <= piles[i];
            }
        }
        return false;
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        return java.util.Arrays.equals(piles, new int[piles.length]);
    }

    private static String bars(int n) {
        return n <= 0 ? "" : "|" + bars(n - 1);
    }

    public String toString() {
        String s = "Active player -> " + player + "\n";
        for (int i = 0; i < piles.length; i++) {
            s += "Pile " + i + "\t" + bars(piles[i]) + "\t" + piles[i] + "\n";
        }
        return s;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        Nim game = new Nim();
        game.player = (int) Math.round(Math.random());
        System.out.println("Starting position:");
        System.out.println(game);

        while (!game.isGameOver()) {
            System.out.println("Your turn, player " + game.player + ".");
            System.out.print("Pile: ");
            int pile = input.nextInt();
            System.out.print("Matches: ");
            int matches = input.nextInt();
            if (game.isValidMove(pile, matches)) {
                game.makeMove(pile, matches);
                System.out.println("After that move:");
                System.out.println(game);
                game.player = (game.player + 1) % 2;
            } else {
                System.out.println("Error: illegal move. Nothing was removed.");
            }
        }
        game.player = (game.player + 1) % 2;
        System.out.println("Player " + game.player + " wins. Better luck next time, player " + (1 - game.player) + ".");
    }
}
