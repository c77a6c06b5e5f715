import java.util.Scanner;

public class Nim {
    enum Step { SHOW, PILE, COUNT, COMPUTER }

    static final Scanner KEYBOARD = new Scanner(System.in);

    /** One game, written as a state machine like we did in logic class. */
    static boolean playGame() {
        int[] stones = new int[2];
        System.out.print("Stones for pile 0? ");
        stones[0] = KEYBOARD.nextInt();
        System.out.print("Stones for pile 1? ");
        stones[1] = KEYBOARD.nextInt();
        System.out.println();

        Step step = Step.SHOW;
        boolean redo = false;
        int pile = 0;
        while (stones[0] + stones[1] > 0) {
            switch (step) {
            case SHOW:
                System.out.println("Pile 0: " + stones[0]);
                System.out.println("Pile 1: " + stones[1]);
                redo = false;
                step = Step.PILE;
                break;
            case PILE:
                System.out.print(redo ? "Type where to take stones from.\n" : "Which pile? ");
                pile = KEYBOARD.nextInt();
                if ((pile == 0 || pile == 1) && stones[pile] > 0) {
                    step = Step.COUNT;
                } else {
                    System.out.println("You can't use that pile.");
                    redo = true;
                }
                break;
            case COUNT:
                System.out.print(redo ? "Type what to take off the pile.\n" : "How many stones? ");
                int count = KEYBOARD.nextInt();
                redo = true;
                if (count < 1 || count > 3) {
                    System.out.println("That is not 1, 2 or 3.");
                } else if (count > stones[pile]) {
                    System.out.println("That pile is too small.");
                    step = Step.PILE;
                } else {
                    stones[pile] -= count;
                    System.out.println();
                    step = Step.COMPUTER;
                }
                break;
            default:
                pile = stones[1 - pile] > 0 ? 1 - pile : pile;
                stones[pile]--;
                System.out.println("I take 1 from pile " + pile + "\n");
                step = Step.SHOW;
            }
        }
        return step == Step.SHOW;
    }

    /** The outer loop. */
    public static void main(String[] args) {
        int ours = 0;
        for (int played = 1; ; played++) {
            if (playGame()) {
                ours++;
                System.out.println("I win!\n");
            } else {
                System.out.println("You win.\n");
            }
            System.out.println("I've won " + ours + ", you've won " + (played - ours) + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            int answer = KEYBOARD.nextInt();
            System.out.println();
            if (answer != 1) {
                break;
            }
        }
        System.out.println("Thanks for playing!");
    }
}
