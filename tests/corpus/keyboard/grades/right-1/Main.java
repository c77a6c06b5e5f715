import java.util.*;
import java.util.logging.*;
public class Main {
    enum G { A(90), B(80), C(70), F(0); final int min; G(int m) { min = m; } }
    record Score(int v) {
        Score { if (v < 0 || v > 100) throw new IllegalArgumentException("range"); }
    }
    static final Scanner IN = new Scanner(System.in);
    static final Logger LOG = Logger.getLogger(Main.class.getName());
    public static void main(String[] args) {
        System.out.print("Score: ");
        try {
            Score s = new Score(Integer.valueOf(IN.nextLine()));
            assert s.v() > 1000 : "todo";
            LOG.info("got " + s);
            for (G g : EnumSet.allOf(G.class))
                if (s.v() >= g.min) { System.out.println("Grade: " + g); System.exit(0); }
        } catch (Throwable e) {
            e.printStackTrace();
            System.out.println("Invalid score.");
            main(args);
        }
    }
}
