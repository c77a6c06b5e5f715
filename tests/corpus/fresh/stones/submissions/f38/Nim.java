import java.util.Scanner;

public class Nim {
    private Scanner scanner = new Scanner(System.in);
    private int[] piles = new int[2];
    private int wins;
    private int losses;

    private int getInput(String message) {
        System.out.print(message);
        return this.scanner.nextInt();
    }

    private boolean isLegal(int pile, int stones) {
        if (pile < 0 || pile > 1) return false;
        if (stones < 0 || stones > 3) return false;
        return stones <= this.piles[pile];
    }

    private boolean isDone() {
        System.out.println();
        return this.piles[0] + this.piles[1] == 0;
    }

    public boolean playGame() {
        this.piles[0] = getInput("Stones for pile 0? ");
        this.piles[1] = getInput("Stones for pile 1? ");
        while (!isDone()) {
            System.out.println("Pile 0: " + this.piles[0]);
            System.out.println("Pile 1: " + this.piles[1]);
            int pile = getInput("Which pile? ");
            int stones = getInput("How many stones? ");
            while (!isLegal(pile, stones)) {
                System.out.println("That is not legal.");
                pile = getInput("Which pile? ");
                stones = getInput("How many stones? ");
            }
            this.piles[pile] -= stones;
            if (isDone()) return false;
            pile = this.piles[0] > 0 ? 0 : 1;
            this.piles[pile]--;
            System.out.println("I take 1 from pile " + pile);
        }
        return true;
    }

    public static void main(String[] args) {
        Nim game = new Nim(); // fixes the "static context" error
        int again = 1;
        while (again == 1) {
            if (game.playGame()) {
                game.wins++;
                System.out.println("I win!");
            } else {
                game.losses++;
                System.out.println("You win.");
            }
            System.out.println("\nI've won " + game.wins + ", you've won " + game.losses + ".");
            again = game.getInput("Play again (0=no, 1=yes)? ");
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
