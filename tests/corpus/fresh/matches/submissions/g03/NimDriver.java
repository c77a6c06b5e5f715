import java.util.Scanner;

public class NimDriver {
    static Scanner in = new Scanner(System.in);

    static int promptMovePile() {
        System.out.print("Take matches from which pile (0-3)? ");
        return in.nextInt();
    }

    static int promptMoveNum(int pile) {
        System.out.print("How many from pile " + pile + "? ");
        return in.nextInt();
    }

    public static void main(String[] args) {
        Nim nim = new Nim(2, 7);
        while (!nim.isGameOver()) {
            System.out.println(nim);
            int pile = promptMovePile();
            int num = promptMoveNum(pile);
            while (!nim.isValidMove(pile, num)) {
                System.out.println("You won't win that way. Try again.");
                pile = promptMovePile();
                num = promptMoveNum(pile);
            }
            nim.makeMove(pile, num);
            nim.flip();
        }
        nim.flip();
        System.out.println("Congratulations Player " + nim.displayNumber() + "!");
    }
}
