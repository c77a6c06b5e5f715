import java.util.Scanner;

public class Nim {
    static Scanner stdin = new Scanner(System.in);

    // Asks until it gets 0 or 1.
    static int choosePile() {
        System.out.print("Which pile? ");
        int pile = stdin.nextInt();
        if (pile == 0 || pile == 1) {
            return pile;
        }
        System.out.println("There are only piles 0 and 1.");
        return choosePile();
    }

    // Plays one round of Nim.
    static boolean playGame() {
        int[] board = new int[2];
        System.out.print("Stones for pile 0? ");
        board[0] = stdin.nextInt();
        System.out.print("Stones for pile 1? ");
        board[1] = stdin.nextInt();

        boolean programWon = false;
        while (board[0] > 0 || board[1] > 0) {
            System.out.println("\nPile 0: " + board[0] + "\nPile 1: " + board[1]);
            int pile = choosePile();
            int available = board[pile];
            System.out.print("How many stones? ");
            int wanted = stdin.nextInt();
            while (wanted < 1 || wanted > 3 || wanted > board[pile] && wanted > available) {
                System.out.println("Take 1 to 3, and no more than the pile has.");
                pile = choosePile();
                System.out.print("How many stones? ");
                wanted = stdin.nextInt();
            }
            board[pile] -= wanted;

            // Program's turn, if anything is left.
            programWon = board[0] > 0 || board[1] > 0;
            if (programWon) {
                int target = board[0] > 0 ? 0 : 1;
                board[target]--;
                System.out.println("\nI take 1 from pile " + target);
            }
        }
        return programWon;
    }

    // Keeps the record.
    public static void main(String[] args) {
        int won = 0;
        int lost = 0;
        int again;
        do {
            if (playGame()) {
                won++;
                System.out.println("\nI win!");
            } else {
                lost++;
                System.out.println("\nYou win.");
            }
            System.out.println("\nI've won " + won + ", you've won " + lost + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            again = stdin.nextInt();
            System.out.println();
        } while (again != 0);
        System.out.println("Thanks for playing!");
    }
}
