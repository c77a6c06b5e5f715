import java.util.Scanner;

public class Nim {
    static Scanner user = new Scanner(System.in);
    static final String[] WORDS = {"zero", "one", "two", "three"};

    static int say(String text) {
        System.out.print(text);
        return user.nextInt();
    }

    static boolean playGame() {
        int[] count = {say("Size of pile #0: "), say("Size of pile #1: ")};
        while (true) {
            System.out.printf("%nPile #0: %2d | Pile #1: %2d%n", count[0], count[1]);
            int from = say("Take from which pile? ");
            int amount = say("Take how many? ");
            if (from < 0 || from > 1 || amount < 1 || amount > 3 || amount > count[from]) {
                System.out.println("Invalid, go again.");
                continue;
            }
            count[from] -= amount;
            if (count[0] == 0 && count[1] == 0) return false;
            from = count[1] != 0 ? 1 : 0;
            amount = Math.min(count[from], 3);
            count[from] -= amount;
            System.out.println("My turn: from pile #" + from + " I take " + WORDS[amount] + ".");
            if (count[0] == 0 && count[1] == 0) return true;
        }
    }

    public static void main(String[] args) {
        int bot = 0, person = 0;
        do {
            if (playGame()) {
                bot++;
                System.out.println("I got the last stone. You lose!");
            } else {
                person++;
                System.out.println("You got the last stone. You win!");
            }
            System.out.println("Computer wins: " + bot);
            System.out.println("Your wins: " + person);
        } while (say("Would you like to play again (0=no, 1=yes)? ") == 1);
        System.out.println("Thank you for playing.");
    }
}
