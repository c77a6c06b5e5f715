import java.util.Scanner;

public class Human implements Player {
    static final Scanner KEYS = new Scanner(System.in);
    private static final String[] SCOLDS = {
        "Hmm, that doesn't work.",
        "Still no. Look at the piles again.",
        "At this rate I win by default! Have another go."
    };

    static int type(String prompt) {
        System.out.print(prompt);
        return KEYS.nextInt();
    }

    public void move(int[] piles) {
        System.out.println("Pile 0: " + piles[0]);
        System.out.println("Pile 1: " + piles[1]);
        for (int misses = 0; ; misses++) {
            int pile = type("Which pile? ");
            int stones = type("How many stones? ");
            if (pile >= 0 && pile < 2 && stones > 0 && stones <= Math.min(3, piles[pile])) {
                piles[pile] -= stones;
                return;
            }
            System.out.println(SCOLDS[Math.min(misses, SCOLDS.length - 1)]);
            // only remind them once they seem stuck
            if (misses > 0) {
                System.out.println("Pile 0: " + piles[0]);
                System.out.println("Pile 1: " + piles[1]);
            }
        }
    }
}
