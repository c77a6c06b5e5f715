package lab1;

import java.util.Scanner;

public class Nim {
    enum Step { SHOW, PILE, COUNT, COMPUTER }

    static Scanner tty = new Scanner(System.in);

    // The game is a little state machine.
    static boolean playGame() {
        int[] piles = new int[2];
        System.out.print("Stones for pile 0? ");
        piles[0] = tty.nextInt();
        System.out.print("Stones for pile 1? ");
        piles[1] = tty.nextInt();
        Step step = Step.SHOW;
        int pile = 0;
        while (piles[0] > 0 || piles[1] > 0) {
            switch (step) {
                case SHOW:
                    System.out.println();
                    System.out.println("Pile 0: " + piles[0]);
                    System.out.println("Pile 1: " + piles[1]);
                    step = Step.PILE;
                    break;
                case PILE:
                    System.out.print("Which pile? ");
                    pile = tty.nextInt();
                    if (pile != 0 && pile != 1) {
                        System.out.println("Pile " + pile + ": does not exist");
                    } else if (piles[pile] == 0) {
                        System.out.println("Pile " + pile + ": 0 stones, so choose pile " + (1 - pile));
                        step = Step.SHOW;
                    } else {
                        step = Step.COUNT;
                    }
                    break;
                case COUNT:
                    System.out.print("How many stones? ");
                    int count = tty.nextInt();
                    if (count >= 1 && count <= 3 && count <= piles[pile]) {
                        piles[pile] -= count;
                        step = Step.COMPUTER;
                    } else {
                        System.out.println("You can't take " + count + " from pile " + pile);
                    }
                    break;
                default:
                    if (piles[pile] == 0) pile = 1 - pile;
                    piles[pile]--;
                    System.out.println();
                    System.out.println("I take 1 from pile " + pile);
                    step = Step.SHOW;
            }
        }
        return step == Step.SHOW;
    }

    // Shows results and offers another game.
    public static void main(String[] args) {
        int won = 0, lost = 0;
        boolean quit = false;
        while (!quit) {
            String result;
            if (playGame()) { result = "I win!"; won++; }
            else { result = "You win."; lost++; }
            System.out.print("\n" + result + "\n\nI've won " + won + ", you've won " + lost + ".\n");
            System.out.print("Play again (0=no, 1=yes)? ");
            quit = tty.nextInt() == 0;
            System.out.println();
        }
        System.out.println("Thanks for playing!\n");
    }
}
