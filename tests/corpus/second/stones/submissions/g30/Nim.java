import java.util.Scanner;

public class Nim {
    static Scanner scanner = new Scanner(System.in);

    static int getInt(String message) {
        System.out.print(message);
        int value = scanner.nextInt();
        scanner.nextLine();
        return value;
    }

    static boolean playGame() {
        int pileA = getInt("Stones for Pile 0? ");
        int pileB = getInt("Stones for Pile 1? ");
        while (true) {
            System.out.println("\nPile 0: " + pileA + "\nPile 1: " + pileB);
            int pile = getInt("Which pile? ");
            int stones = getInt("How many stones? ");
            while (pile < 0 || pile > 1 || stones < 1 || stones > 3 || stones > (pile == 0 ? pileA : pileB)) {
                System.err.println("Invalid move!");
                pile = getInt("Which pile? ");
                stones = getInt("How many stones? ");
            }
            if (pile == 0) pileA -= stones; else pileB -= stones;
            if (pileA == 0 && pileB == 0) return false;

            // go for the bigger pile
            if (pileA > pileB) {
                pileA--;
                System.out.println("\nI take 1 from Pile 0");
            } else if (pileB > pileA) {
                pileB--;
                System.out.println("\nI take 1 from Pile 1");
            }
            if (pileA == 0 && pileB == 0) return true;
        }
    }

    public static void main(String[] args) {
        int programWins = 0, userWins = 0;
        while (true) {
            if (playGame()) {
                programWins++;
                System.out.println("\nI win.");
            } else {
                userWins++;
                System.out.println("\nYou win.");
            }
            System.out.println("\nI've won " + programWins + ", you've won " + userWins + ".");
            if (getInt("Play again (0 = no, 1 = yes)? ") == 0) {
                System.out.println("\nThanks for playing!");
                return;
            }
            System.out.println();
        }
    }
}
