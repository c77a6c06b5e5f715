import java.util.Scanner;

public class Nim {
    static boolean playGame() {
        Scanner in = new Scanner(System.in);
        int[] piles = new int[2];
        System.out.print("Stones for pile 0? ");
        piles[0] = in.nextInt();
        System.out.print("Stones for pile 1? ");
        piles[1] = in.nextInt();
        boolean iWon = false;
        while (piles[0] + piles[1] > 0) {
            System.out.println("\nPile 0: " + piles[0]);
            System.out.println("Pile 1: " + piles[1]);
            System.out.print("Which pile? ");
            int pile = in.nextInt();
            System.out.print("How many stones? ");
            int stones = in.nextInt();
            if (pile != 0 && pile != 1) {
                System.out.println("Pile has to be 0 or 1.");
                continue;
            }
            if (stones < 1 || stones > 3) {
                System.out.println("Stones has to be 1, 2 or 3.");
                continue;
            }
            if (stones > piles[pile]) {
                System.out.println("Not enough stones in that pile.");
            } else {
                piles[pile] -= stones;
            }
            if (piles[0] + piles[1] > 0) {
                int target = piles[0] == 0 ? 1 : 0;
                piles[target]--;
                System.out.println("\nI take 1 from pile " + target);
                iWon = piles[0] + piles[1] == 0;
            }
        }
        return iWon;
    }

    public static void main(String[] args) {
        int me = 0, opponent = 0, repeat = 1;
        while (repeat == 1) {
            if (playGame()) {
                me++;
                System.out.println("\nI win!");
            } else {
                opponent++;
                System.out.println("\nYou win.");
            }
            System.out.println("\nI've won " + me + ", you've won " + opponent + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            repeat = new Scanner(System.in).nextInt();
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
