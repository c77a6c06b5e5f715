import java.util.Scanner;

public class Nim {
    private int[] piles;
    private int player;

    public Nim(int numPiles, int startingPlayer) {
        piles = new int[numPiles];
        player = startingPlayer;
        populateEmptyBoard(1, 6);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int i = 0; i < piles.length; i++) {
            piles[i] = randomBetween(minMatches, maxMatches);
        }
    }

    private static int randomBetween(int lo, int hi) {
        return lo + (int) (Math.random() * (hi - lo + 1));
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile < 0 || whichPile >= piles.length) {
            System.out.println("That pile doesn't exist.");
            return false;
        }
        if (numMatches < 1) {
            System.out.println("You have to take at least 1.");
            return false;
        }
        if (numMatches > piles[whichPile]) {
            System.out.println("There aren't enough matches there.");
            return false;
        }
        return true;
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
        player = 1 - player;
    }

    public boolean isGameOver() {
        boolean found = false;
        for (int m : piles) {
            found = found || m > 0;
        }
        return !found;
    }

    private String who() {
        return player == 0 ? "first player" : "second player";
    }

    public String toString() {
        String rows = "";
        for (int i = 0; i < piles.length; i++) {
            rows += "<" + i + "> " + "|".repeat(piles[i]) + "\n";
        }
        return "The board looks like this:\n" + rows + "The " + who() + " moves next.";
    }

    public static void main(String[] args) {
        try (Scanner in = new Scanner(System.in)) {
            Nim game = new Nim(3, 0);
            while (!game.isGameOver()) {
                System.out.println(game);
                int pile;
                int num;
                do {
                    System.out.print("Remove from pile #");
                    pile = in.nextInt();
                    System.out.print("# of matches: ");
                    num = in.nextInt();
                } while (!game.isValidMove(pile, num));
                game.makeMove(pile, num);
            }
            game.player = 1 - game.player;
            System.out.println("All gone! Victory goes to the " + game.who() + ".");
        }
    }
}
