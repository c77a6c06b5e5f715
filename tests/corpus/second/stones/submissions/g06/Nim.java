import java.util.Scanner;

// Nim with a computer that knows the mod 4 trick
public class Nim {
    static Scanner scan = new Scanner(System.in);

    static int get(String msg) {
        System.out.print(msg);
        return scan.nextInt();
    }

    static boolean playGame() {
        int[] p = new int[2];
        p[0] = get("Stones for pile 0? ");
        p[1] = get("Stones for pile 1? ");
        while (true) {
            System.out.printf("\nPile 0: %d\nPile 1: %d\n", p[0], p[1]);
            int which = get("Which pile? ");
            int many = get("How many stones? ");
            while (which < 0 || which > 1 || many < 1 || many > 3 || many > p[which]) {
                System.out.println("Illegal move, try again.");
                which = get("Which pile? ");
                many = get("How many stones? ");
            }
            p[which] -= many;
            if (p[0] <= 0 && p[1] <= 0) return false;

            // make the remainders equal
            int r0 = p[0] % 4, r1 = p[1] % 4;
            if (r0 > r1) {
                which = 0;
                many = r0 - r1;
            } else if (r1 > r0) {
                which = 1;
                many = r1 - r0;
            } else {
                // losing anyway so just stall
                which = 0;
                many = 1;
            }
            p[which] -= many;
            System.out.printf("\nI take %d from pile %d\n", many, which);
            if (p[0] <= 0 && p[1] <= 0) return true;
        }
    }

    public static void main(String[] args) {
        int w = 0, l = 0;
        while (true) {
            if (playGame()) { w++; System.out.print("\nI win!\n"); }
            else { l++; System.out.print("\nYou win.\n"); }
            System.out.printf("\nI've won %d, you've won %d.\n", w, l);
            int r = get("Play again (0=no, 1=yes)? ");
            System.out.println();
            if (r == 0) break;
        }
        System.out.println("Thanks for playing!");
    }
}
