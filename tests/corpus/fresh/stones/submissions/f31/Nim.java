import java.util.Scanner;

public class Nim {
    static final String[] SCOLDINGS = {
        "That doesn't work.",
        "Still illegal. Do you even want to win?",
        "Thanks for playing by the rules, whenever you start."
    };
    static Scanner keyboard = new Scanner(System.in);
    static int mistakes = 0;

    // Complains and reminds the user of the piles.
    static void scold(int[] piles) {
        System.out.println(SCOLDINGS[mistakes++ % SCOLDINGS.length]);
        System.out.println();
        display(piles);
    }

    // Prints both piles.
    static void display(int[] piles) {
        System.out.println("Pile 0: " + piles[0]);
        System.out.println("Pile 1: " + piles[1]);
    }

    // Gets one legal move. The user has two goes at the count per pile.
    static void userTurn(int[] piles) {
        while (true) {
            System.out.print("Which pile? ");
            int pile = keyboard.nextInt();
            if (pile < 0 || pile > 1 || piles[pile] < 1) {
                scold(piles);
                continue;
            }
            for (int attempt = 1; attempt <= 2; attempt++) {
                System.out.print("How many stones? ");
                int stones = keyboard.nextInt();
                if (stones >= 1 && stones <= 3 && stones <= piles[pile]) {
                    piles[pile] -= stones;
                    return;
                }
                scold(piles);
            }
        }
    }

    // Plays one game and returns true if the program wins.
    static boolean playGame() {
        int[] piles = new int[2];
        System.out.print("Stones for pile 0? ");
        piles[0] = keyboard.nextInt();
        System.out.print("Stones for pile 1? ");
        piles[1] = keyboard.nextInt();
        System.out.println();

        while (piles[0] + piles[1] > 0) {
            display(piles);
            userTurn(piles);
            System.out.println();
            if (piles[0] + piles[1] == 0) {
                return false;
            }
            int pile = piles[0] > 0 ? 0 : 1;
            int stones = Math.max(1, piles[pile] % 4);
            piles[pile] -= stones;
            System.out.println("I take " + stones + " from pile " + pile);
            System.out.println();
        }
        return true;
    }

    // Plays games until the user says no.
    public static void main(String[] args) {
        int victories = 0;
        int defeats = 0;
        int response = 1;
        while (response == 1) {
            if (playGame()) {
                victories++;
                System.out.println("I win!");
            } else {
                defeats++;
                System.out.println("You win.");
            }
            System.out.println();
            System.out.println("I've won " + victories + ", you've won " + defeats + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            response = keyboard.nextInt();
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
