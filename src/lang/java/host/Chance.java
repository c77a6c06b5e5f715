package nimgrade;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Stands in for a Random's draws: a reference's are the grader's, and in some runs a student's lean to one end. */
public final class Chance {
    /** As Invocation::LEANING_SEEDS. */
    private static final long LEANING_SEEDS = 10_000_000;
    /** The fair draws among them let a loop that draws again come to an end. */
    private static final double LEANING_SHARE = 0.75;
    private static final double ALMOST_NONE = 1e-6;

    private static long leaning;
    private static SplittableRandom whether;

    /** For a reference in a lab of calls: the draws that it is to make first, those that it has made, and the current call. */
    private static Iterator<?> given;
    private static List<Object> made;
    static int call;

    private Chance() {}

    /** Gives the draws so far. */
    static List<Object> begin(List<?> options) {
        List<Object> earlier = made;
        given = options.iterator();
        made = new ArrayList<>();
        call = -1;
        return earlier;
    }

    private static int noted(Random random, int least, int options) {
        int option = given.hasNext() ? ((Long) given.next()).intValue() % options : random.nextInt(options);
        made.add(List.of(call, least, options, new Throwable().getStackTrace()[2].getLineNumber(), option));
        return least + option;
    }

    static void reset(long seed) {
        made = null;
        leaning = seed / LEANING_SEEDS;
        whether = new SplittableRandom(~seed);
    }

    private static boolean leans() {
        return (leaning == 1 || leaning == 2) && whether.nextDouble() < LEANING_SHARE;
    }

    public static int nextInt(Random random, int bound) {
        if (Oracle.isServing && bound > 0) {
            return Oracle.draw(0, bound);
        }
        if (made != null && bound > 0) {
            return noted(random, 0, bound);
        }
        int fair = random.nextInt(bound);
        return !leans() ? fair : leaning == 1 ? 0 : bound - 1;
    }

    public static int nextInt(Random random, int origin, int bound) {
        if (origin >= bound) {
            throw new IllegalArgumentException("bound must be greater than origin");
        }
        if (bound - origin < 0) {
            return random.ints(origin, bound).iterator().nextInt();
        }
        if (made != null) {
            return noted(random, origin, bound - origin);
        }
        return origin + (Oracle.isServing ? Oracle.draw(origin, bound - origin) : nextInt(random, bound - origin));
    }

    public static double nextDouble(Random random) {
        return share(random.nextDouble());
    }

    static double share(double fair) {
        if (Oracle.isServing) {
            throw new Oracle.Halt("crashes", "it may draw only with a Random's nextInt");
        }
        return !leans() ? fair : leaning == 1 ? ALMOST_NONE : 1 - ALMOST_NONE;
    }
}
