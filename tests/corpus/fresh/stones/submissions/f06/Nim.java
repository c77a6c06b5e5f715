import java.util.Random;
import java.util.Scanner;

// NIM!!! now with attitude
public class Nim {
    static Scanner keys = new Scanner(System.in);
    static Random dice = new Random(160);

    static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        int zero = keys.nextInt();
        System.out.print("Stones for pile 1? ");
        int one = keys.nextInt();
        System.out.println();
        while (true) {
            System.out.println("Pile 0: " + zero);
            System.out.println("Pile 1: " + one);
            System.out.print("Which pile? ");
            int where = keys.nextInt();
            if (where != 0 && where != 1) {
                System.out.println("Keep inventing piles and I win! Use 0 or 1.");
                continue;
            }
            System.out.print("How many stones? ");
            int lots = keys.nextInt();
            if (lots > (where == 0 ? zero : one)) {
                System.out.println();
                System.out.println("You win. Just kidding, there aren't that many.");
                System.out.println();
                continue;
            }
            if (lots <= 0 || lots >= 4) {
                System.out.println("You win nothing by cheating. 1, 2 or 3!");
                continue;
            }
            if (where == 0) zero -= lots; else one -= lots;
            System.out.println();
            if (zero + one == 0) return false;

            // my go. pick a random stone and use the pile it is in
            where = dice.nextInt(zero + one) < zero ? 0 : 1;
            lots = 1 + dice.nextInt(Math.min(3, where == 0 ? zero : one));
            if (where == 0) zero -= lots; else one -= lots;
            System.out.println("I take " + lots + " from pile " + where);
            System.out.println();
            if (zero + one == 0) return true;
        }
    }

    public static void main(String[] args) {
        int[] tally = new int[2];
        String[] cheer = {"I win!", "You win."};
        int encore = 1;
        while (encore == 1) {
            int champ = playGame() ? 0 : 1;
            tally[champ]++;
            System.out.println(cheer[champ] + "\n");
            System.out.println("I've won " + tally[0] + ", you've won " + tally[1] + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            encore = keys.nextInt();
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
