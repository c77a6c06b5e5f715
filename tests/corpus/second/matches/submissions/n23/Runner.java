import java.util.Scanner;

public class Runner {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        Nim nim = new Nim(3, 2, 6);
        System.out.println("N I M\n");
        while (!nim.isGameOver()) {
            System.out.print(nim);
            System.out.print("Your pile: ");
            int pile = sc.nextInt();
            System.out.print("Your number of matches: ");
            int num = sc.nextInt();
            if (!nim.isValidMove(pile, num)) {
                System.out.println("Can't do that one.\n");
                continue;
            }
            nim.makeMove(pile, num);
            if (nim.isGameOver()) {
                System.out.println("That was the last match!");
            } else if (nim.isEmpty(pile)) {
                System.out.println("That finishes off pile " + pile + ".\n");
            } else {
                System.out.println();
                nim.flip();
            }
        }
        System.out.println(nim.playerName() + " wins the game!");
    }
}
