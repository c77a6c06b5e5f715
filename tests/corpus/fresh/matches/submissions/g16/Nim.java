import java.util.Scanner;

public class Nim {
    int[] piles;
    boolean player; // false = 0, true = 1

    public Nim() {
        piles = new int[3];
        populateEmptyBoard(1, 5);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int pile_no = 0; pile_no < piles.length; pile_no++)
            piles[pile_no] = minMatches + (int) Math.ceil(Math.random() * (maxMatches - minMatches));
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        return 0 <= whichPile && whichPile < piles.length && 1 <= numMatches && numMatches <= piles[whichPile];
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        return !toString().contains("|");
    }

    int player_no() {
        return player ? 1 : 0;
    }

    public String toString() {
        String msg = "player " + player_no() + " to play";
        for (int pile_no = 0; pile_no < piles.length; pile_no++)
            msg += "\npile " + pile_no + " " + "|".repeat(Math.max(0, piles[pile_no]));
        return msg;
    }

    public static void main(String[] args) {
        Scanner std_in = new Scanner(System.in);
        Nim the_game = new Nim();
        while (!the_game.isGameOver()) {
            System.out.println(the_game);
            System.out.print("pile >> ");
            int move_pile = std_in.nextInt();
            System.out.print("matches >> ");
            int move_num = std_in.nextInt();
            if (!the_game.isValidMove(move_pile, move_num)) {
                System.out.println("bad move");
                continue;
            }
            the_game.makeMove(move_pile, move_num);
            the_game.player = !the_game.player;
        }
        the_game.player = !the_game.player;
        System.out.println("player " + the_game.player_no() + " wins :)");
    }
}
