import java.util.*;

public class Nim {
    private static final Scanner SCANNER = new Scanner(System.in);

    private static int askInt(String question) {
        System.out.print(question);
        try {
            return SCANNER.nextInt();
        } catch (InputMismatchException e) {
            SCANNER.nextLine();
            return askInt(question);
        }
    }

    /** Runs one game, true when the computer wins. */
    public static boolean playGame() {
        Pile[] piles = {new Pile(askInt("Stones for pile 0? ")), new Pile(askInt("Stones for pile 1? "))};
        boolean human = true;
        boolean fresh = true;
        while (piles[0].getSize() + piles[1].getSize() > 0) {
            if (fresh) System.out.println();
            try {
                if (human) {
                    if (fresh) System.out.println("Pile 0: " + piles[0].getSize() + "\nPile 1: " + piles[1].getSize());
                    Pile chosen = piles[askInt("Which pile? ")];
                    chosen.take(askInt("How many stones? "));
                } else {
                    int index = piles[1].getSize() == 0 ? 0 : 1;
                    int count = Math.min(3, piles[index].getSize());
                    piles[index].take(count);
                    System.out.println("I take " + count + " from pile " + index);
                }
                human = !human;
                fresh = true;
            } catch (ArrayIndexOutOfBoundsException e) {
                System.err.println("No such pile (" + e.getMessage() + ")");
                fresh = false;
            } catch (IllegalMoveException e) {
                System.err.println(e);
                System.err.println("Please enter your move again.");
                fresh = false;
            }
        }
        return human;
    }

    /** Keeps a history of the results. */
    public static void main(String[] args) {
        List<Boolean> history = new ArrayList<>();
        int again;
        do {
            boolean result = playGame();
            history.add(result);
            System.out.println(result ? "\nI win!\n" : "\nYou win.\n");
            System.out.println("I've won " + Collections.frequency(history, true)
                + ", you've won " + Collections.frequency(history, false) + ".");
            again = askInt("Play again (0=no, 1=yes)? ");
            System.out.println();
        } while (again == 1);
        System.out.println("Thanks for playing!");
    }
}
