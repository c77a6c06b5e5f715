import java.util.Scanner;

public class Nim {
    // best number to take for each pile size (worked out on paper)
    static final int[] BEST = {0, 1, 2, 3, 1, 1, 2};
    static Scanner sc = new Scanner(System.in);

    static int readNumber(String label) {
        System.out.print(label);
        return sc.nextInt();
    }

    static boolean playGame() {
        int[] pile = {readNumber("Stones for pile 0? "), readNumber("Stones for pile 1? ")};
        System.out.println();
        while (true) {
            System.out.printf("Pile 0: %d\nPile 1: %d\n", pile[0], pile[1]);
            int id = readNumber("Which pile? ");
            while (id != 0 && id != 1 || pile[id] == 0) {
                System.out.println("Choose a pile that has stones.");
                id = readNumber("Which pile? ");
            }
            int qty = readNumber("How many stones? ");
            while (qty < 1 || qty > 3 || qty > pile[id]) {
                System.out.println("Choose from 1 to " + Math.min(3, pile[id]) + ".");
                qty = readNumber("How many stones? ");
            }
            pile[id] -= qty;
            System.out.println();
            if (pile[0] == 0 && pile[1] == 0) return false;

            // big piles are not in the table so just take 3
            id = pile[0] < pile[1] ? 1 : 0;
            qty = pile[id] > BEST.length ? 3 : BEST[pile[id]];
            pile[id] -= qty;
            System.out.printf("I take %d from pile %d\n\n", qty, id);
            if (pile[0] == 0 && pile[1] == 0) return true;
        }
    }

    public static void main(String[] args) {
        int ai = 0, opponent = 0, cont = 1;
        while (cont != 0) {
            if (playGame()) {
                System.out.print("I win!\n\n");
                ai++;
            } else {
                System.out.print("You win.\n\n");
                opponent++;
            }
            System.out.printf("I've won %d, you've won %d.\n", ai, opponent);
            cont = readNumber("Play again (0=no, 1=yes)? ");
            System.out.print("\n");
        }
        System.out.print("Thanks for playing!\n");
    }
}
