import java.util.Scanner;

public class NimTester {
    public static void main(String[] args) throws InterruptedException {
        Scanner in = new Scanner(System.in);
        System.out.println("Setting up the matches...");
        Thread.sleep(200);
        Nim game = new Nim();
        game.populateEmptyBoard(4, 12);
        System.out.println(game);

        while (!game.isGameOver()) {
            System.out.print("Pile to take from: ");
            int pile = in.nextInt();
            in.nextLine();
            System.out.print("Matches to take: ");
            int num = in.nextInt();
            in.nextLine();
            if (game.isValidMove(pile, num)) {
                game.makeMove(pile, num);
                System.out.println("You took " + num + (num == 1 ? " match" : " matches") + ", leaving " + game.piles[pile] + ".");
                game.player = Math.abs(game.player - 1);
                if (!game.isGameOver()) {
                    System.out.println("Pass the keyboard to Player " + (game.player + 1) + ".");
                    System.out.println(game);
                }
            } else {
                System.out.println("Hmm, you won't win like that. Look at the board and try again.");
            }
        }
        game.player = Math.abs(game.player - 1);
        System.out.println("And the winner is...");
        System.out.println("Player " + (game.player + 1) + "!");
    }
}
