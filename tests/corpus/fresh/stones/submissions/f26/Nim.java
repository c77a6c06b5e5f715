package cs160.labs.nim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;

public class Nim {
    private static final Scanner LINES = new Scanner(System.in);

    /** Every move allowed right now, as (pile, stones). */
    private static List<List<Integer>> options(int[] piles) {
        var all = new ArrayList<List<Integer>>();
        for (int pile = 0; pile < 2; pile++) {
            for (int stones = 1; stones <= Math.min(3, piles[pile]); stones++) {
                all.add(List.of(pile, stones));
            }
        }
        return all;
    }

    /** Works like input() in Python. */
    private static int input(String prompt) {
        System.out.print(prompt);
        return Integer.parseInt(LINES.nextLine().strip());
    }

    /** Plays a game and says whether the program won. */
    static boolean playGame() {
        int[] piles = {input("Stones for pile 0? "), input("Stones for pile 1? ")};
        while (true) {
            System.out.println("\nPile 0: " + piles[0] + "\nPile 1: " + piles[1]);
            var move = List.of(input("Which pile? "), input("How many stones? "));
            while (!options(piles).contains(move)) {
                System.out.println("\nNot legal. Your choices are:");
                options(piles).forEach(m -> System.out.println("  take " + m.get(1) + " from pile " + m.get(0)));
                System.out.println();
                move = List.of(input("Which pile? "), input("How many stones? "));
            }
            piles[move.get(0)] -= move.get(1);

            // no options left means the user took the last stone
            var mine = options(piles);
            if (mine.isEmpty()) return false;
            Collections.shuffle(mine);
            move = mine.get(0);
            piles[move.get(0)] -= move.get(1);
            System.out.println("\nI take " + move.get(1) + " from pile " + move.get(0));
            if (options(piles).isEmpty()) return true;
        }
    }

    /** Keeps a history of the results. */
    public static void main(String[] args) {
        var history = new ArrayList<Boolean>();
        int again;
        do {
            boolean won = playGame();
            history.add(won);
            System.out.println(won ? "\nI win!\n" : "\nYou win.\n");
            System.out.println("I've won " + Collections.frequency(history, true)
                    + ", you've won " + Collections.frequency(history, false) + ".");
            again = input("Play again (0=no, 1=yes)? ");
            System.out.println();
        } while (again == 1);
        System.out.println("Thanks for playing!");
    }
}
