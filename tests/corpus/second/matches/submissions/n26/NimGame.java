import java.io.Console;
import java.util.Random;
import java.util.Scanner;

public class NimGame {
    static Console console = System.console();
    static Scanner backup = new Scanner(System.in);

    // System.console() is null inside the IDE, so use a Scanner there
    static int ask(String prompt) {
        if (console != null) {
            return Integer.parseInt(console.readLine(prompt).trim());
        }
        System.out.print(prompt);
        return Integer.parseInt(backup.nextLine().trim());
    }

    public static void main(String[] args) {
        System.out.println(" _  _ ___ __  __ ");
        System.out.println("| \\| |_ _|  \\/  |");
        System.out.println("| .` || || |\\/| |");
        System.out.println("|_|\\_|___|_|  |_|");
        System.out.println();

        Nim nim = new Nim(3, 1, 7);
        nim.player = new Random().nextInt(2);
        while (!nim.isGameOver()) {
            System.out.println(nim);
            int pile = ask("Grab from which pile? ");
            int num = ask("Grab how many? ");
            if (nim.isValidMove(pile, num)) {
                nim.makeMove(pile, num);
                System.out.println("Player " + (nim.player + 1) + " grabs " + num + " from pile " + pile + "\n");
                nim.player = 1 - nim.player;
            } else {
                System.out.println("Nice try, Player " + (nim.player + 1) + ". Pick again.\n");
            }
        }
        nim.player = 1 - nim.player;
        System.out.println("Player " + (nim.player + 1) + " is the Nim champion!");
    }
}

class Nim {
    int[] piles;
    int player;

    Nim(int numPiles, int minMatches, int maxMatches) {
        piles = new int[numPiles];
        populateEmptyBoard(minMatches, maxMatches);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random r = new Random();
        for (int i = 0; i < piles.length; i++) {
            piles[i] = minMatches + r.nextInt(maxMatches - minMatches + 1);
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        return numMatches > 0 && whichPile >= 0 && whichPile < piles.length && numMatches <= piles[whichPile];
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int p : piles) {
            if (p != 0) return false;
        }
        return true;
    }

    public String toString() {
        String s = "";
        for (int i = 0; i < piles.length; i++) {
            s += " {" + i + "} " + "|".repeat(piles[i]) + "\n";
        }
        return s + "Go, Player " + (player + 1) + "!";
    }
}
