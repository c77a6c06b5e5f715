import java.util.Scanner;

public class Nim {
    private int[] piles;
    private int player;
    private static Scanner userInput = new Scanner(System.in);

    public Nim() {
        piles = new int[3];
        populateEmptyBoard(2, 5);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int i = 0; i < piles.length; i++) {
            piles[i] = (int) (Math.random() * (maxMatches - minMatches + 1)) + minMatches;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile > piles.length - 1 || whichPile < 0) {
            return false;
        }
        return !(numMatches > piles[whichPile] || numMatches < 1);
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        int remaining = 0;
        for (int pile : piles) {
            remaining += pile;
        }
        return remaining == 0;
    }

    public String toString() {
        String display = "Player " + (player + 1) + "'s Turn\n---------------\n";
        for (int i = 0; i < piles.length; i++) {
            display += "Pile " + i + " > " + "|".repeat(piles[i]) + "\n";
        }
        return display;
    }

    public void doTurn() {
        System.out.println(this);
        while (true) {
            System.out.print("Enter pile: ");
            int pile = userInput.nextInt();
            System.out.print("Enter amount: ");
            int amount = userInput.nextInt();
            if (isValidMove(pile, amount)) {
                makeMove(pile, amount);
                player = 1 - player;
                return;
            }
            System.out.println("Invalid input, re-enter your move.");
        }
    }

    public static void main(String[] args) {
        Nim game = new Nim();
        int round = 0;
        while (!game.isGameOver()) {
            round++;
            System.out.println("\nROUND " + round);
            game.doTurn(); // player 1
            game.doTurn(); // player 2
        }
        game.player = 1 - game.player;
        System.out.println("Player " + (game.player + 1) + " Wins!");
    }
}
