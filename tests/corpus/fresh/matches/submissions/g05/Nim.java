import java.util.Scanner;

public class Nim {
    private int piles[];
    private int player;
    private String[] teams;

    public Nim(String firstTeam, String secondTeam, int numPiles) {
        teams = new String[] {firstTeam, secondTeam};
        piles = new int[numPiles];
        populateEmptyBoard(3, 6);
    }

    // random amount in every pile
    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        int choices = maxMatches - minMatches + 1;
        for (int p = 0; p < piles.length; p++) {
            piles[p] = maxMatches - (int) (Math.random() * choices);
        }
    }

    // pile exists and has enough
    public boolean isValidMove(int whichPile, int numMatches) {
        boolean exists = 0 <= whichPile && whichPile < piles.length;
        return exists && 0 < numMatches && numMatches <= piles[whichPile];
    }

    // also passes the turn
    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
        player = player == 0 ? 1 : 0;
    }

    public boolean isGameOver() {
        int p = 0;
        while (p < piles.length && piles[p] == 0) p++;
        return p == piles.length;
    }

    public String toString() {
        String picture = "---------- " + teams[player] + "'s turn ----------\n";
        for (int p = 0; p < piles.length; p++) {
            picture += "  #" + p + "\t" + "|".repeat(piles[p]) + "\n";
        }
        return picture + "--------------------------------";
    }

    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        Nim match = new Nim("Red", "Blue", 3);
        while (!match.isGameOver()) {
            System.out.println(match);
            System.out.print(match.teams[match.player] + ", pick a row > ");
            int row = scan.nextInt();
            System.out.print("and an amount > ");
            int amount = scan.nextInt();
            if (match.isValidMove(row, amount)) match.makeMove(row, amount);
            else System.out.println("Foul! Same team again.");
        }
        System.out.println("Victory goes to " + match.teams[1 - match.player] + "!");
    }
}
