import java.util.Scanner;

public class Nim {
    static final String[] WORDS = {"", "one stone", "two stones", "three stones"};
    static final String RULE = "+--------+--------+";
    static Scanner in = new Scanner(System.in);

    static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        int west = in.nextInt();
        System.out.print("Stones for pile 1? ");
        int east = in.nextInt();

        while (true) {
            /* ---------- board ---------- */
            System.out.println("\n" + RULE + "\n| Pile 0 | Pile 1 |");
            System.out.printf("| %6d | %6d |%n%s%n", west, east, RULE);

            /* ---------- player ---------- */
            int side, count;
            boolean fine;
            do {
                System.out.print("Which pile? ");
                side = in.nextInt();
                System.out.print("How many stones? ");
                count = in.nextInt();
                fine = count > 0 && count < 4 && (side == 0 && count <= west || side == 1 && count <= east);
                if (!fine) System.out.println("!! Illegal move !!");
            } while (!fine);
            if (side == 0) west -= count;
            else           east -= count;
            if (west + east == 0) return false;

            /* ---------- computer ---------- */
            side  = west >= east ? 0 : 1;
            count = Math.min(3, Math.max(west, east));
            if (side == 0) west -= count;
            else           east -= count;
            System.out.println("\nI take " + WORDS[count] + " from pile " + side + ".");
            if (west + east == 0) return true;
        }
    }

    public static void main(String[] args) {
        int house   = 0;
        int visitor = 0;
        int another = 1;
        while (another == 1) {
            if (playGame()) { house++;   System.out.println("\n*** I win! ***\n"); }
            else            { visitor++; System.out.println("\n*** You win. ***\n"); }
            System.out.println("I've won " + house + ", you've won " + visitor + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            another = in.nextInt();
        }
        System.out.println("\nThanks for playing!");
    }
}
