import java.util.Scanner;

public class Nim {
    static Scanner keys = new Scanner(System.in);

    static int question(String words) {
        System.out.print(words);
        return keys.nextInt();
    }

    static boolean legal(int[] rocks, int where, int count) {
        return (where == 0 || where == 1) && 0 < count && count < 4 && count <= rocks[where];
    }

    static boolean playGame() {
        int[] rocks = {question("Stones for pile 0? "), question("Stones for pile 1? ")};
        while (true) {
            System.out.println("\nPile 0: " + rocks[0] + "\nPile 1: " + rocks[1]);
            int where = question("Which pile? ");
            int count = question("How many stones? ");
            if (!legal(rocks, where, count)) {
                System.out.println("Oops, that's not a legal move.");
                continue;
            }
            rocks[where] -= count;
            if (rocks[0] + rocks[1] == 0) return false;
            where = legal(rocks, 0, 1) ? 0 : 1;
            count = legal(rocks, where, 2) ? 2 : 1;
            rocks[where] -= count;
            System.out.println("\nI take " + count + " from pile " + where);
            if (rocks[0] + rocks[1] == 0) return true;
        }
    }

    public static void main(String[] args) {
        Scoreboard score = new Scoreboard();
        int again = 1;
        while (again == 1) {
            boolean computerWon = playGame();
            score.add(computerWon);
            System.out.println(computerWon ? "\nI win!\n" : "\nYou win.\n");
            System.out.println(score);
            again = question("Play again (0=no, 1=yes)? ");
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
