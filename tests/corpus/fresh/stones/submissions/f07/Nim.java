import java.util.Scanner;

/*
 * This program lets the player compete with the computer at Nim.
 */
public class Nim {

    static Scanner userInput = new Scanner(System.in);

    /* Runs as many games as the player wants. */
    public static void main(String[] args) {
        int computerVictories = 0;
        int playerVictories = 0;
        int wantsToContinue;
        do {
            if (playGame()) {
                computerVictories += 1;
                System.out.println("The computer took the last stone and is the winner.");
            } else {
                playerVictories += 1;
                System.out.println("Congratulations, you are the winner!");
            }
            System.out.println("Score - Computer: " + computerVictories + " Player: " + playerVictories);
            System.out.print("Enter 1 for another round or 0 to quit: ");
            wantsToContinue = userInput.nextInt();
        } while (wantsToContinue == 1);
        System.out.println("Goodbye.");
    }

    /* Runs a single game and reports whether the computer won. */
    static boolean playGame() {
        int[] stonesInPile = new int[2];
        System.out.print("Please enter the starting size of pile 0: ");
        stonesInPile[0] = userInput.nextInt();
        System.out.print("Please enter the starting size of pile 1: ");
        stonesInPile[1] = userInput.nextInt();

        boolean computerMovedLast = false;
        while (stonesInPile[0] + stonesInPile[1] > 0) {
            System.out.println("There are " + stonesInPile[0] + " stones in pile 0.");
            System.out.println("There are " + stonesInPile[1] + " stones in pile 1.");
            System.out.print("Select a pile to remove stones from: ");
            int selectedPile = userInput.nextInt();
            System.out.print("Enter the number to remove: ");
            int numberToRemove = userInput.nextInt();

            if (selectedPile < 0 || selectedPile > 1 || numberToRemove < 1 || numberToRemove > 3
                    || numberToRemove > stonesInPile[selectedPile]) {
                System.out.println("Unfortunately that is against the rules.");
            } else {
                stonesInPile[selectedPile] -= numberToRemove;
                computerMovedLast = false;

                /* The computer replies if it can. */
                for (int index = 0; index < 2 && !computerMovedLast; index++) {
                    if (stonesInPile[index] > 0) {
                        stonesInPile[index]--;
                        System.out.println("The computer removes 1 stone(s) from pile " + index + ".");
                        computerMovedLast = true;
                    }
                }
            }
        }
        return computerMovedLast;
    }
}
