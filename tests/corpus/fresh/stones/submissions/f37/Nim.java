import java.util.Scanner;

public class Nim {
    static Scanner input = new Scanner(System.in);

    /**
     * playGame - runs one game
     */
    public static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        int first_pile = input.nextInt();
        System.out.print("Stones for pile 1? ");
        int second_pile = input.nextInt();
        System.out.println();

        while (first_pile != 0 || second_pile != 0) {
            System.out.println("Pile 0: " + first_pile);
            System.out.println("Pile 1: " + second_pile);
            int user_pile = 0, user_take = 0;
            boolean is_valid = false;
            while (!is_valid) {
                System.out.print("Which pile? ");
                user_pile = input.nextInt();
                System.out.print("How many stones? ");
                user_take = input.nextInt();
                if (user_pile == 0) is_valid = user_take <= first_pile;
                if (user_pile == 1) is_valid = user_take <= second_pile;
                if (user_take < 1 || user_take > 3) is_valid = false;
                if (!is_valid) System.out.println("Move not valid, enter another.");
            }
            if (user_pile == 0) first_pile -= user_take;
            else second_pile -= user_take;
            System.out.println();

            // 0-0 and 1-1 are both losses for the computer
            if (first_pile == second_pile && first_pile <= 1) {
                return false;
            }
            if (first_pile > second_pile) {
                first_pile -= 1;
                System.out.println("I take 1 from pile 0");
            } else {
                second_pile -= 1;
                System.out.println("I take 1 from pile 1");
            }
            System.out.println();
        }
        return true;
    }

    /**
     * main - runs all the games
     */
    public static void main(String[] args) {
        int cpu_total = 0, user_total = 0, play_again = 1;
        while (play_again == 1) {
            if (playGame()) {
                cpu_total += 1;
                System.out.println("I win!");
            } else {
                user_total += 1;
                System.out.println("You win.");
            }
            System.out.println();
            System.out.println("I've won " + cpu_total + ", you've won " + user_total + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            play_again = input.nextInt();
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
