import java.util.Scanner;

public class Nim {
    static final String[] TEAMS = {"Red", "Blue"};

    private int[] piles;
    private int player;

    public Nim(int numPiles) {
        piles = new int[numPiles];
        populateEmptyBoard(2, 5);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int i = piles.length - 1; i >= 0; i--) {
            piles[i] = maxMatches - (int) (Math.random() * (maxMatches - minMatches + 1));
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        return whichPile > -1 && whichPile < piles.length && numMatches > 0 && piles[whichPile] >= numMatches;
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int size : piles) {
            if (size >= 1) return false;
        }
        return true;
    }

    public String toString() {
        StringBuilder b = new StringBuilder();
        b.append(TEAMS[player]).append("'s move\n");
        for (int i = 0; i < piles.length; i++) {
            b.append("  (").append(i).append(") ");
            b.append(piles[i] == 0 ? "empty" : "|".repeat(piles[i]));
            b.append('\n');
        }
        return b.toString();
    }

    private int promptMovePile(Scanner in) {
        System.out.print(TEAMS[player] + " - pile: ");
        return in.nextInt();
    }

    private int promptMoveNum(Scanner in) {
        System.out.print(TEAMS[player] + " - matches: ");
        return in.nextInt();
    }

    private void takeTurn(Scanner in) {
        int pile = promptMovePile(in);
        int num = promptMoveNum(in);
        if (isValidMove(pile, num)) {
            makeMove(pile, num);
        } else {
            System.out.println("That won't work. Have another go.");
            takeTurn(in);
        }
    }

    public void play() {
        Scanner in = new Scanner(System.in);
        player = Math.random() < 0.5 ? 0 : 1;
        System.out.println("NIM: Red vs Blue");
        do {
            System.out.println(this);
            takeTurn(in);
            player = 1 - player;
        } while (!isGameOver());
        player = 1 - player;
        System.out.println("No matches remain. " + TEAMS[player] + " wins!");
    }

    public static void main(String[] args) {
        new Nim(3).play();
    }
}
