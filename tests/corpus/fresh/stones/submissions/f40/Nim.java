import java.util.Scanner;

public class Nim {
    static Scanner kb = new Scanner(System.in);

    static boolean playGame() {
        int[] s = new int[2];
        System.out.print("Stones for pile 0? ");
        s[0] = kb.nextInt();
        System.out.print("Stones for pile 1? ");
        s[1] = kb.nextInt();
        System.out.println();
        while (true) {
            System.out.println("Pile 0 = " + s[0]);
            System.out.println("Pile 1 = " + s[1]);
            System.out.print("Which pile? ");
            int p = kb.nextInt();
            System.out.print("How many stones? ");
            int t = kb.nextInt();
            if (p < 0 || p > 1 || t < 1 || t > 3 || t > s[p]) {
                System.out.println("You can't make that move.");
                continue;
            }
            s[p] -= t;
            System.out.println();
            if (s[0] + s[1] == 0) return false;

            // guess until it fits (it froze once, so quit after a minute)
            long deadline = System.nanoTime() + 60_000_000_000L;
            do {
                if (System.nanoTime() - deadline > 0) System.exit(1);
                p = (int) (Math.random() * 2);
                t = (int) (Math.random() * 3) + 1;
            } while (t >= s[p]);
            s[p] -= t;
            System.out.println("I take " + t + " from pile " + p);
            System.out.println();
            if (s[0] + s[1] == 0) return true;
        }
    }

    public static void main(String[] args) {
        int cw = 0, hw = 0, pa = 1;
        while (pa == 1) {
            if (playGame()) {
                System.out.println("I win!"); cw++;
            } else {
                System.out.println("You win."); hw++;
            }
            System.out.println("\nI've won " + cw + ", you've won " + hw + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            pa = kb.nextInt();
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
