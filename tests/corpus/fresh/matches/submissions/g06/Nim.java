import java.util.Random;
import java.util.Scanner;

public class Nim {
    public int[] piles;
    public int player;
    static Random r = new Random();

    public Nim(int numPiles, int min, int max) {
        this.piles = new int[numPiles];
        this.player = 0;
        this.populateEmptyBoard(min, max);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int i = piles.length - 1; i >= 0; i--)
            this.piles[i] = r.nextInt(maxMatches + 1 - minMatches) + minMatches;
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile >= 0)
            if (whichPile < piles.length)
                if (numMatches > 0)
                    if (piles[whichPile] >= numMatches)
                        return true;
        return false;
    }

    public void makeMove(int whichPile, int numMatches) {
        this.piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        boolean over = true;
        for (int n : piles)
            if (n != 0)
                over = false;
        return over;
    }

    public String toString() {
        String str = "Turn: player " + player;
        for (int i = 0; i < piles.length; i++) {
            for (int m = 0; m < piles[i]; m++) {
                if (m == 0) str += "\nPile " + i + ": "; // label goes before the first match
                str += "|";
            }
        }
        return str;
    }

    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        Nim b = new Nim(3, 1, 5);
        while (b.isGameOver() == false) {
            System.out.println(b.toString());
            System.out.print("Enter pile number: ");
            int x = s.nextInt();
            System.out.print("Enter number of matches: ");
            int y = s.nextInt();
            if (b.isValidMove(x, y) == false) {
                System.out.println("Invalid move");
            } else {
                b.makeMove(x, y);
                b.player = Math.abs(b.player - 1);
            }
        }
        b.player = Math.abs(b.player - 1);
        System.out.println("The winner is player " + b.player);
    }
}
