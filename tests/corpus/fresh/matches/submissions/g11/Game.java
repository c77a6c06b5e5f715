import java.util.Scanner;

public class Game {
    public static void main(String[] args) {
        var keyboard = new Scanner(System.in);
        System.out.println("Welcome to Nim! Player 0 and player 1 take turns.");
        System.out.println("Whoever takes the last match wins.");
        System.out.print("Who goes first (0 or 1)? ");
        var nim = new Nim(3, 1, 5, keyboard.nextInt() == 1 ? 1 : 0);

        do {
            System.out.println(nim);
            System.out.print("Pile index: ");
            var pile = keyboard.nextInt();
            System.out.print("Number of matches: ");
            var matches = keyboard.nextInt();
            if (nim.isValidMove(pile, matches)) {
                nim.makeMove(pile, matches);
                System.out.println("Player " + nim.getPlayer() + " took " + matches + " from pile " + pile + ".");
                nim.flipPlayer();
            } else {
                System.out.println("That is not allowed.");
            }
        } while (!nim.isGameOver());

        nim.flipPlayer();
        System.out.println("Game over. Player " + nim.getPlayer() + " won.");
    }
}
