import java.util.Random;
import java.util.Scanner;

public class Nim {

    int[] piles;
    int player;

    public Nim() {
        piles = new int[3];
        populateEmptyBoard(1, 5);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int i = 0; i < piles.length; i++) {
            Random random = new Random();
            piles[i] = random.nextInt(maxMatches - minMatches + 1) + minMatches;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile < 0 || whichPile >= piles.length || numMatches < 1) {
            return false;
        }
        return piles[whichPile] >= numMatches;
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] = piles[whichPile] - numMatches;
    }

    public boolean isGameOver() {
        int sum = 0;
        for (int i = 0; i < piles.length; i++) {
            sum = sum + piles[i];
        }
        return sum == 0;
    }

    // normal people count from 1 so I add 1 when printing
    public String toString() {
        String s = "Player " + (player + 1) + ", you're up!\n";
        for (int i = 0; i < piles.length; i++) {
            s = s + "Pile " + (i + 1) + ": ";
            for (int j = 0; j < piles[i]; j++) {
                s = s + "| ";
            }
            s = s + "\n";
        }
        return s;
    }

    public static int promptMovePile() {
        Scanner scan = new Scanner(System.in);
        System.out.println("Which pile? (1, 2 or 3)");
        return scan.nextInt() - 1;
    }

    public static int promptMoveNum() {
        Scanner scan = new Scanner(System.in);
        System.out.println("How many?");
        return scan.nextInt();
    }

    public static void main(String[] args) {
        Nim nim = new Nim();
        boolean done = false;
        while (!done) {
            System.out.println(nim);
            int pile = promptMovePile();
            int num = promptMoveNum();
            if (nim.isValidMove(pile, num)) {
                nim.makeMove(pile, num);
                nim.player = 1 - nim.player;
                done = nim.isGameOver();
            } else {
                System.out.println("Oops! That isn't allowed. It's still your turn.");
            }
        }
        nim.player = 1 - nim.player;
        System.out.println("Player " + (nim.player + 1) + ", you won!");
        System.out.println("Thanks for playing.");
        System.exit(0);
    }
}
