import java.util.Random;
import java.util.Scanner;

public class Nim {
    int[] piles;
    int player;

    Nim() {
        piles = new int[4];
        player = 0;
        populateEmptyBoard(1, 7);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        piles = new Random().ints(piles.length, minMatches, maxMatches + 1).toArray();
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        try {
            return numMatches > 0 && piles[whichPile] >= numMatches;
        } catch (ArrayIndexOutOfBoundsException e) {
            return false;
        }
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        return matchesLeft() == 0;
    }

    int matchesLeft() {
        int total = 0;
        for (int n : piles) total += n;
        return total;
    }

    public String toString() {
        String str = "Pile  Matches\n----  -------\n";
        for (int i = 0; i < piles.length; i++) {
            str += String.format("%4d  %s\n", i, "|".repeat(piles[i]));
        }
        str += "Current player: " + player;
        return str;
    }

    // keeps asking until it gets a number
    static int readNumber(Scanner in, String question) {
        while (true) {
            System.out.print(question);
            String line = in.nextLine();
            try {
                return Integer.parseInt(line.trim());
            } catch (NumberFormatException e) {
                System.out.println("Numbers only please.");
            }
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Nim board = new Nim();
        int round = 1;
        while (!board.isGameOver()) {
            System.out.println("\n--- Move " + round + " (" + board.matchesLeft() + " matches on the table) ---");
            System.out.println(board);
            boolean ok = false;
            while (!ok) {
                int pile = readNumber(in, "Which pile would you like to remove matches from? ");
                int num = readNumber(in, "How many matches would you like to remove from that pile? ");
                ok = board.isValidMove(pile, num);
                if (ok) {
                    board.makeMove(pile, num);
                } else if (pile < 0 || pile > 3) {
                    System.out.println("There is no pile " + pile + ".");
                } else {
                    System.out.println("Pile " + pile + " has " + board.piles[pile] + " matches, you can't take " + num + ".");
                }
            }
            board.player = 1 - board.player;
            round++;
        }
        board.player = 1 - board.player;
        System.out.println("Player " + board.player + " beats player " + (1 - board.player) + " in " + (round - 1) + " moves!");
    }
}
