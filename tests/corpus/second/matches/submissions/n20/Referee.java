import java.util.Scanner;

public class Referee {
    public static void main(String[] args) {
        Scanner keys = new Scanner(System.in);
        Player[] people = {new Player(0, keys), new Player(1, keys)};
        Nim nim = new Nim();
        System.out.println("How to play: a stack like ||| has 3 matches in it.");
        System.out.println("Type a stack number, then how many to take. Last match wins!");
        System.out.println();

        while (!nim.isGameOver()) {
            Player current = people[nim.getPlayer()];
            System.out.print(nim);
            int stack = current.promptMovePile();
            int take = current.promptMoveNum();
            if (nim.isValidMove(stack, take)) {
                nim.makeMove(stack, take);
                if (nim.getPile(stack) == 0)
                    System.out.println("Stack " + stack + " is now empty.");
                nim.switchTurns();
            } else {
                current.tell("Bad move, go again.");
            }
        }
        nim.switchTurns();
        people[nim.getPlayer()].tell("You won!");
    }
}
