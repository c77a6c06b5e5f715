import java.util.Scanner;

public class Nim {
    static Scanner in = new Scanner(System.in);
    static int[] pile = new int[2];

    static void show() {
        System.out.println("-----------");
        for (int i = 0; i < 2; i++) {
            System.out.println("Pile " + i + ": " + pile[i] + " " + "o".repeat(pile[i]));
        }
        System.out.println("-----------");
    }

    static boolean playGame() {
        System.out.print("Stones for pile 0: ");
        pile[0] = in.nextInt();
        System.out.print("Stones for pile 1: ");
        pile[1] = in.nextInt();
        show();
        while (true) {
            System.out.println("Your turn!");
            System.out.print("Which pile: ");
            int p = in.nextInt();
            System.out.print("How many stones: ");
            int n = in.nextInt();
            if (p < 0 || p > 1 || n < 1 || n > 3 || n > pile[p]) {
                System.out.println("Not allowed.");
                continue;
            }
            pile[p] -= n;
            System.out.println("You take " + n + " from pile " + p);
            show();
            if (pile[0] + pile[1] == 0) return false;
            p = pile[0] > pile[1] ? 0 : 1;
            pile[p]--;
            System.out.println("I take 1 from pile " + p);
            show();
            if (pile[0] + pile[1] == 0) return true;
        }
    }

    public static void main(String[] args) {
        int a = 0, b = 0;
        do {
            System.out.println("=== GAME " + (a + b + 1) + " ===");
            if (playGame()) { a++; System.out.println("I win!"); }
            else { b++; System.out.println("You win."); }
            System.out.println("I've won " + a + ", you've won " + b + ".");
            System.out.print("Play again (0=no, 1=yes): ");
        } while (in.nextInt() != 0);
        System.out.println("Thanks for playing!");
    }
}
