import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;

public class Nim {
    static final StreamTokenizer TOK = new StreamTokenizer(new InputStreamReader(System.in));
    static final SecureRandom RNG = new SecureRandom();

    // fast input, from contest practice
    static int ni(String s) throws IOException {
        System.out.print(s);
        if (TOK.nextToken() == StreamTokenizer.TT_EOF) throw new IOException("no input");
        return (int) TOK.nval;
    }

    static List<String> why(int[] a, int i, int k) {
        List<String> r = new ArrayList<>();
        if (i < 0 || i > 1) r.add("pile " + i + " is out of range");
        else if (k > a[i]) r.add("pile " + i + " has " + a[i]);
        if (k < 1 || k > 3) r.add(k + " is not in [1, 3]");
        return r;
    }

    static boolean playGame() throws IOException {
        int[] a = {ni("Stones for pile 0? "), ni("Stones for pile 1? ")};
        for (boolean cpu = false; ; cpu ^= true) {
            System.out.println();
            if (a[0] + a[1] == 0) return !cpu;
            if (!cpu) System.out.println("Pile 0: " + a[0] + "\nPile 1: " + a[1]);
            while (true) {
                int i = cpu ? RNG.nextInt(2) : ni("Which pile? ");
                int k = cpu ? RNG.nextInt(3) + 1 : ni("How many stones? ");
                List<String> errs = why(a, i, k);
                if (errs.isEmpty()) {
                    a[i] -= k;
                    if (cpu) System.out.println("I take " + k + " from pile " + i);
                    break;
                }
                if (cpu) continue;
                System.err.println(errs.size() + " problem(s):");
                for (int e = 0; e < errs.size(); e++) System.err.println("  " + (e + 1) + ": " + errs.get(e));
            }
        }
    }

    public static void main(String[] args) throws IOException {
        int x = 0, y = 0, t = 1;
        while (t > 0) {
            boolean f = playGame();
            if (f) x++; else y++;
            System.out.format("%s\n\nI've won %d, you've won %d.\n", f ? "I win!" : "You win.", x, y);
            t = ni("Play again (0=no, 1=yes)? ");
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
