import java.util.Scanner;

public class Nim {
    private static Scanner scanner = new Scanner(System.in);

    /**
     * Plays a single game.
     * @return true if the program won
     */
    static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        int first = scanner.nextInt();
        System.out.print("Stones for pile 1? ");
        Board board = new Board(first, scanner.nextInt());
        System.out.println();

        while (true) {
            System.out.println(board);
            try {
                System.out.print("Which pile? ");
                int pile = scanner.nextInt();
                System.out.print("How many stones? ");
                board.take(pile, scanner.nextInt());
            } catch (IllegalMoveException problem) {
                System.err.println("Exception in your move: " + problem);
                continue;
            }
            System.out.println();
            if (board.isEmpty()) {
                return false;
            }

            int mine = board.fullestPile();
            board.take(mine, 1);
            System.out.println("I take 1 from pile " + mine);
            System.out.println();
            if (board.isEmpty()) {
                return true;
            }
        }
    }

    /**
     * Entry point.
     * @param args ignored
     */
    public static void main(String[] args) {
        int programTotal = 0;
        int userTotal = 0;
        boolean finished = false;
        while (!finished) {
            if (playGame()) {
                programTotal++;
                System.out.println("I win!");
            } else {
                userTotal++;
                System.out.println("You win.");
            }
            System.out.println();
            System.out.println(String.format("I've won %d, you've won %d.", programTotal, userTotal));
            System.out.print("Play again (0=no, 1=yes)? ");
            finished = scanner.nextInt() == 0;
            System.out.println();
        }
        System.out.println("Thanks for playing!");
        scanner.close();
    }
}
