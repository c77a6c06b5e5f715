import java.util.*;

public class Nim {
    static Scanner sc = new Scanner(System.in);
    static ArrayList<Integer> piles = new ArrayList<>();

    // Collects everything that is wrong with a move.
    static List<String> problems(int pile, int stones) {
        List<String> found = new ArrayList<>();
        if (pile < 0 || pile > 1) found.add("pile " + pile + " is made up");
        else if (stones > piles.get(pile)) found.add("pile " + pile + " has " + piles.get(pile));
        if (stones < 1) found.add("you must take something");
        if (stones > 3) found.add("3 is the limit");
        return found;
    }

    // Plays one game.
    static boolean playGame() {
        piles.clear();
        while (piles.size() < 2) {
            System.out.print("Stones for pile " + piles.size() + "? ");
            piles.add(sc.nextInt());
        }
        while (true) {
            System.out.print("\nPile 0: " + piles.get(0) + " \nPile 1: " + piles.get(1) + " \nWhich pile? ");
            int pile = sc.nextInt();
            System.out.print("How many stones? ");
            int stones = sc.nextInt();
            for (List<String> wrong = problems(pile, stones); !wrong.isEmpty(); wrong = problems(pile, stones)) {
                System.out.println(wrong.size() + " problem(s): " + wrong);
                System.out.print("Take stones from which pile instead?\n> ");
                pile = sc.nextInt();
                System.out.print("And how many from pile " + pile + "?\n> ");
                stones = sc.nextInt();
            }
            piles.set(pile, piles.get(pile) - stones);
            if (Collections.max(piles) == 0) return false;

            int biggest = Collections.max(piles);
            pile = piles.indexOf(biggest);
            stones = (biggest - 1) % 3 + 1;
            piles.set(pile, biggest - stones);
            System.out.println("\nI take " + stones + " from pile " + pile);
            if (Collections.max(piles) == 0) return true;
        }
    }

    // Runs the games.
    public static void main(String[] args) {
        int ours = 0, theirs = 0;
        String reply = "1";
        while (reply.equals("1")) {
            System.out.println();
            if (playGame()) {
                ours++;
                System.out.println("\nI win!");
            } else {
                theirs++;
                System.out.println("\nYou win.");
            }
            System.out.print("\nI've won " + ours + ", you've won " + theirs + ".\nPlay again (0=no, 1=yes)? ");
            reply = sc.next();
        }
        System.out.println("\nThanks for playing!");
    }
}
