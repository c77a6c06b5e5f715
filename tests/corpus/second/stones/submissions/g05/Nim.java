import java.util.*;

public class Nim {
    private static Scanner input;

    private static int read(String prompt) {
        System.out.print(prompt + "? ");
        return Integer.parseInt(input.nextLine().strip());
    }

    /** One game. Returns true when the program wins. */
    static boolean playGame() {
        Board board = new Board(read("Stones for pile 0"), read("Stones for pile 1"));
        System.out.println();
        while (true) {
            Verdict verdict;
            int pile, amount;
            do {
                System.out.println(board);
                pile = read("Which pile");
                amount = read("How many stones");
                verdict = board.check(pile, amount);
                if (verdict != Verdict.OK) {
                    System.out.println("\n*** " + verdict + " ***\n" + verdict.text + "\n");
                }
            } while (verdict != Verdict.OK);
            board.remove(pile, amount);
            System.out.println();
            if (board.isEmpty()) return false;

            // shuffle the six possible moves and use the first legal one
            List<Integer> moves = Arrays.asList(0, 1, 2, 3, 4, 5);
            Collections.shuffle(moves);
            for (int move : moves) {
                if (board.check(move / 3, move % 3 + 1) == Verdict.OK) {
                    board.remove(move / 3, move % 3 + 1);
                    System.out.println("I take " + (move % 3 + 1) + " from pile " + move / 3 + "\n");
                    break;
                }
            }
            if (board.isEmpty()) return true;
        }
    }

    public static void main(String[] args) {
        try (Scanner opened = new Scanner(System.in)) {
            input = opened;
            int[] record = new int[2];
            boolean more = true;
            while (more) {
                int winner = playGame() ? 0 : 1;
                record[winner]++;
                System.out.println(winner == 0 ? "I win!\n" : "You win.\n");
                System.out.println("I've won " + record[0] + ", you've won " + record[1] + ".");
                more = read("Play again (0=no, 1=yes)") == 1;
                System.out.println();
            }
        }
        System.out.println("Thanks for playing!");
    }
}
