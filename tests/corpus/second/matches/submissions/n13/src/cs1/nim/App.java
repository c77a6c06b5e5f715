package cs1.nim;

public class App {
    public static void main(String[] args) {
        var game = new Nim(5, 1, 4);
        var prompter = new Prompter();
        while (!game.isGameOver()) {
            System.out.println(game);
            int pile = prompter.promptMovePile();
            int num = prompter.promptMoveNum();
            if (game.isValidMove(pile, num)) {
                game.makeMove(pile, num);
                game.nextPlayer();
                System.out.println();
            } else {
                System.out.println("Sorry, that move is against the rules.");
            }
        }
        int loser = game.currentPlayer();
        game.nextPlayer();
        System.out.printf("Sorry player %d, you lose. Player %d, you win!%n", loser, game.currentPlayer());
    }
}
