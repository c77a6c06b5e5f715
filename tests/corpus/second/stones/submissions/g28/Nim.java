import java.util.Scanner;

public class Nim {
    static Scanner in = new Scanner(System.in);
    static int computerTotal = 0;
    static int playerTotal = 0;

    static int readInt(String prompt) {
        System.out.print(prompt);
        while (!in.hasNextInt()) in.next();
        return in.nextInt();
    }

    // returns whether the player won
    static boolean playGame() {
        int top = readInt("Stones for pile 0? ");
        int bottom = readInt("Stones for pile 1? ");
        while (true) {
            System.out.println("\nPile 0: " + top + "\nPile 1: " + bottom);
            int pile;
            do {
                pile = readInt("Which pile? ");
                if (pile < 0 || pile > 1) System.out.println("That is not a pile.");
            } while (pile < 0 || pile > 1 || (pile == 0 ? top : bottom) == 0);
            int stones = readInt("How many stones? ");
            while (stones < 1 || stones > 3 || stones > (pile == 0 ? top : bottom)) {
                System.out.println("That is not a valid amount.");
                stones = readInt("How many stones? ");
            }
            if (pile == 0) top -= stones; else bottom -= stones;
            if (top + bottom == 0) return true;
            System.out.println("\nI take 1 from pile " + (bottom > 0 ? 1 : 0));
            if (bottom > 0) bottom--; else top--;
            if (top + bottom == 0) return false;
        }
    }

    public static void main(String[] args) {
        boolean keepGoing = true;
        while (keepGoing) {
            boolean playerWon = playGame();
            if (playerWon) {
                playerTotal++;
                System.out.println("\nYou win.");
            } else {
                computerTotal++;
                System.out.println("\nI win!");
            }
            System.out.println("\nI've won " + computerTotal + ", you've won " + playerTotal + ".");
            keepGoing = readInt("Play again (0=no, 1=yes)? ") == 1;
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
