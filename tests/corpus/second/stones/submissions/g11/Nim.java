import java.util.Random;
import java.util.Scanner;

public class Nim {
    static Scanner console = new Scanner(System.in);
    static Random dice = new Random();

    /* one game of nim */
    static boolean playGame() {
        int[] stones = new int[2];
        for (int i = 0; i < stones.length; i++) {
            System.out.printf("Stones for pile %d? ", i);
            stones[i] = console.nextInt();
        }
        boolean computerWon;
        game:
        while (true) {
            System.out.println();
            for (int i = 0; i < stones.length; i++) System.out.printf("Pile %d: %d%n", i, stones[i]);
            asking:
            while (true) {
                System.out.print("Which pile? ");
                int pile = console.nextInt();
                if (pile != 0 && pile != 1) {
                    System.out.print("Pile " + pile + "? Never heard of it. ");
                    continue;
                }
                while (true) {
                    System.out.print("How many stones? ");
                    int count = console.nextInt();
                    if (stones[pile] == 0) {
                        System.out.print("That one is empty! ");
                        continue asking;
                    } else if (count < 1 || count > 3) {
                        System.out.print("Between one and three, please. ");
                    } else if (count > stones[pile]) {
                        System.out.print("Only " + stones[pile] + " left there. ");
                        continue asking;
                    } else {
                        stones[pile] -= count;
                        break asking;
                    }
                }
            }
            if (stones[0] + stones[1] == 0) {
                computerWon = false;
                break game;
            }
            int pile = dice.nextInt(2);
            if (stones[pile] == 0) pile = 1 - pile;
            int count = 1 + dice.nextInt(Math.min(3, stones[pile]));
            stones[pile] -= count;
            System.out.printf("%nI take %d from pile %d%n", count, pile);
            if (stones[0] + stones[1] == 0) {
                computerWon = true;
                break game;
            }
        }
        System.out.println();
        return computerWon;
    }

    /* the rematch loop */
    public static void main(String[] args) {
        int computer = 0, player = 0, more;
        do {
            if (playGame()) {
                computer++;
                System.out.println("I win!");
            } else {
                player++;
                System.out.println("You win.");
            }
            System.out.printf("%nI've won %d, you've won %d.%nPlay again (0=no, 1=yes)? ", computer, player);
            more = console.nextInt();
            System.out.println();
        } while (more == 1);
        System.out.println("Thanks for playing!");
    }
}
