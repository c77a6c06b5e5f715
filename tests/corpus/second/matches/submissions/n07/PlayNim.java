import java.util.Scanner;

public class PlayNim {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        Nim game = new Nim();
        game.setPlayer(0);
        System.out.println("Let's play Nim!");
        while (!game.isGameOver()) {
            System.out.println(game);
            System.out.print("Choose a row: ");
            int row = input.nextInt();
            System.out.print("Sticks to pick up: ");
            int sticks = input.nextInt();
            if (game.isValidMove(row, sticks)) {
                game.makeMove(row, sticks);
                game.setPlayer(1 - game.getPlayer());
            } else
                System.out.println("ERROR - bad move");
        }
        game.setPlayer(1 - game.getPlayer());
        System.out.println("Winner: Player #" + (game.getPlayer() + 1));
    }
}
