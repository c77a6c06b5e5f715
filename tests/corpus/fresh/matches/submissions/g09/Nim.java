import java.util.Random;
import java.util.Scanner;

class Nim {
    int[] piles;
    int player;
    private final Random dice = new Random();

    Nim() {
        piles = new int[5];
        populateEmptyBoard(1, 4);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int slot = 0; slot < piles.length; slot++) {
            // roll until it is big enough
            do {
                piles[slot] = dice.nextInt(maxMatches + 1);
            } while (piles[slot] < minMatches);
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        for (int slot = 0; slot < piles.length; slot++) {
            if (slot == whichPile) return numMatches >= 1 && numMatches <= piles[slot];
        }
        return false;
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int slot = 0; slot < piles.length; slot++) {
            if (isValidMove(slot, 1)) return false;
        }
        return true;
    }

    String who() {
        return player == 0 ? "Player One" : "Player Two";
    }

    public String toString() {
        String view = "";
        for (int slot = 0; slot < piles.length; slot++) {
            view += String.format("%-6s <- pile %d\n", "|".repeat(piles[slot]), slot);
        }
        return view + "Now playing: " + who();
    }

    public static void main(String[] args) {
        Scanner typed = new Scanner(System.in);
        Nim table = new Nim();
        while (true) {
            System.out.println("\n" + table);
            System.out.print("Where from? ");
            int slot = typed.nextInt();
            if (!table.isValidMove(slot, 1)) {
                System.out.println("There are no matches there.");
                continue;
            }
            System.out.print("How many? ");
            int sticks = typed.nextInt();
            if (!table.isValidMove(slot, sticks)) {
                System.out.println("You can't take " + sticks + ".");
                continue;
            }
            table.makeMove(slot, sticks);
            if (table.isGameOver()) {
                System.out.println(table.who() + " took the last match and wins!");
                System.exit(0);
            }
            table.player = 1 - table.player;
        }
    }
}
