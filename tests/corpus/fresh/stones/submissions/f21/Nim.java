import java.util.Scanner;

public class Nim {
    static Scanner scnr = new Scanner(System.in);

    // Shows a question and reads the answer
    static int question(String text) {
        System.out.print(text + "? ");
        return scnr.nextInt();
    }

    // Plays one game, true = computer wins
    static boolean playGame() {
        int[] counts = new int[2];
        counts[0] = question("Stones for pile 0");
        counts[1] = question("Stones for pile 1");
        System.out.println();

        int remaining = counts[0] + counts[1];
        boolean usersTurn = true;
        while (remaining > 0) {
            int pileNum;
            int numStones;
            if (usersTurn) {
                System.out.println("Pile 0: " + counts[0]);
                System.out.println("Pile 1: " + counts[1]);
                pileNum = question("Which pile");
                numStones = question("How many stones");

                // Make them redo the move until it is legal
                while (pileNum < 0 || pileNum > 1 || numStones < 1 || numStones > 3
                        || numStones > counts[pileNum]) {
                    System.out.println("That move is illegal, so it did not count.");
                    pileNum = question("Play again (0=first pile, 1=second pile)");
                    numStones = question("Stones for pile " + pileNum);
                }
            }
            else {
                pileNum = (counts[0] == 0) ? 1 : 0;
                numStones = (counts[pileNum] % 2 == 0) ? 2 : 1;
                System.out.println("I take " + numStones + " from pile " + pileNum);
            }
            counts[pileNum] -= numStones;
            remaining -= numStones;
            usersTurn = !usersTurn;
            System.out.println();
        }
        return usersTurn;
    }

    // Loops over games
    public static void main(String[] args) {
        int numCompWins = 0;
        int numUserWins = 0;
        int userChoice = 1;
        while (userChoice == 1) {
            if (playGame()) {
                ++numCompWins;
                System.out.println("I win!");
            }
            else {
                ++numUserWins;
                System.out.println("You win.");
            }
            System.out.println();
            System.out.println("I've won " + numCompWins + ", you've won " + numUserWins + ".");
            userChoice = question("Play again (0=no, 1=yes)");
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
