import java.util.Scanner;

public class Nim {
    static Scanner sc = new Scanner(System.in);

    static int input(String label) {
        System.out.println(label);
        return sc.nextInt();
    }

    static boolean playGame() {
        int[] piles = {input("Stones for pile 0?"), input("Stones for pile 1?")};
        int turn = 0;
        for (; piles[0] + piles[1] > 0; turn++) {
            if (turn % 2 == 0) {
                System.out.println("Pile 0: " + piles[0]);
                System.out.println("Pile 1: " + piles[1]);
                int x = input("Which pile?");
                int y = input("How many stones?");
                while (x < 0 || x > 1 || y < 1 || y > Math.min(piles[x], 3)) {
                    System.out.println("Invalid move");
                    x = input("Which pile?");
                    y = input("How many stones?");
                }
                piles[x] -= y;
            } else {
                int x = piles[0] > 0 ? 0 : 1;
                piles[x]--;
                System.out.println("I take 1 from pile " + x);
            }
        }
        return turn % 2 == 0;
    }

    public static void main(String[] args) {
        int i = 0, you = 0;
        do {
            if (playGame()) {
                i++;
                System.out.println("I win!");
            } else {
                you++;
                System.out.println("You win!");
            }
            System.out.println("I've won " + i + ", you've won " + you);
        } while (input("Play again (0=no, 1=yes)?") == 1);
        System.out.println("Thanks for playing!");
    }
}
