import java.util.*;

public class Noughts {
    private int[] marks = new int[9];   // 1 = X, -1 = O
    private List<Integer> open = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9));
    private Scanner reader = new Scanner(System.in);

    private void place(int cell, int value) {
        marks[cell - 1] = value;
        open.remove(Integer.valueOf(cell));
    }

    private boolean sumsTo(int goal) {
        int[] sums = new int[8];
        for (int i = 0; i < 9; i++) {
            int r = i / 3, c = i % 3;
            sums[r] += marks[i];
            sums[3 + c] += marks[i];
            if (r == c) sums[6] += marks[i];
            if (r + c == 2) sums[7] += marks[i];
        }
        for (int s : sums) if (s == goal) return true;
        return false;
    }

    private void render() {
        String out = "";
        for (int i = 0; i < 9; i++) {
            out += "O.X".charAt(marks[i] + 1);
            if (i % 3 < 2) out += " | ";
            else if (i < 8) out += "\n---------\n";
        }
        System.out.println(out);
    }

    private int askCell() {
        for (;;) {
            System.out.print("Your cell: ");
            String word = reader.nextLine().trim();
            for (int n : open)
                if (word.equals("" + n)) return n;
            System.out.println("Not available!");
        }
    }

    private String run() {
        Collections.shuffle(open);
        do {
            render();
            place(askCell(), 1);
            if (sumsTo(3)) return "You win!";
            if (open.size() == 0) return "It is a draw.";
            System.out.println("I take cell " + open.get(0) + ".");
            place(open.get(0), -1);
        } while (!sumsTo(-3));
        return "You lose!";
    }

    public static void main(String[] args) {
        System.out.println("You are X and I am O.");
        Noughts n = new Noughts();
        String verdict = n.run();
        n.render();
        System.out.println(verdict);
    }
}
