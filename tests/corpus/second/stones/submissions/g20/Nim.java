import java.io.Console;
import java.util.*;

public class Nim {
    static Console console = System.console();
    static Scanner backup = new Scanner(System.in);

    // The console is null inside my IDE, so fall back on a Scanner.
    static int enter(String prompt) {
        if (console != null) return Integer.parseInt(console.readLine(prompt).trim());
        System.out.print(prompt);
        return Integer.parseInt(backup.nextLine().trim());
    }

    // Every legal move as a {pile, stones} list.
    static List<List<Integer>> options(int[] piles) {
        List<List<Integer>> all = new ArrayList<>();
        for (int pile = 0; pile < 2; pile++)
            for (int stones = 1; stones <= 3 && stones <= piles[pile]; stones++)
                all.add(List.of(pile, stones));
        return all;
    }

    // One game.
    static boolean playGame() {
        int[] piles = {enter("Stones for pile 0? "), enter("Stones for pile 1? ")};
        while (true) {
            System.out.println("\nPile 0: " + piles[0] + "\nPile 1: " + piles[1]);
            List<Integer> move = List.of(enter("Which pile? "), enter("How many stones? "));
            while (!options(piles).contains(move)) {
                System.out.println("Your choices are:");
                options(piles).forEach(m -> System.out.println("  take " + m.get(1) + " from pile " + m.get(0)));
                move = List.of(enter("Pile: "), enter("Stones: "));
            }
            piles[move.get(0)] -= move.get(1);
            List<List<Integer>> mine = options(piles);
            if (mine.isEmpty()) return false;
            move = mine.get((int) (Math.random() * mine.size()));
            piles[move.get(0)] -= move.get(1);
            System.out.println("\nI take " + move.get(1) + " from pile " + move.get(0));
            if (options(piles).isEmpty()) return true;
        }
    }

    // Tally and replay.
    public static void main(String[] args) {
        Map<Boolean, Integer> tally = new HashMap<>(Map.of(true, 0, false, 0));
        while (true) {
            boolean won = playGame();
            tally.merge(won, 1, Integer::sum);
            System.out.println(won ? "\nI win!" : "\nYou win.");
            System.out.println("\nI've won " + tally.get(true) + ", you've won " + tally.get(false) + ".");
            if (enter("Play again (0=no, 1=yes)? ") == 0) break;
            System.out.println();
        }
        System.out.println("\nThanks for playing!");
    }
}
