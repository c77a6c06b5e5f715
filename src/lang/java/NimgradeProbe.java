package nimgradeprobe;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Compiled with a probed copy of a submission. lang/probe/ writes the calls, and reads the marks. */
public final class NimgradeProbe {
    private static final int CHOICE = 0;
    private static final int FUEL = 1;
    private static final int TESTS = 2;
    private static final int FULL_TANK = 20_000;
    private static final int FUEL_PER_MARK = 2;
    private static final int LONGEST_VALUE = 24;
    private static final String KEY = "nimgrade-choice";

    private NimgradeProbe() {}

    /** The host resets the properties for each run. A static field would cost it a new class loader. */
    public static void choose(int choice) {
        System.getProperties().put(KEY, new int[] {choice, FULL_TANK, 0});
    }

    private static int[] state() {
        if (!System.getProperties().containsKey(KEY)) {
            try (FileInputStream file = new FileInputStream(KEY)) {
                choose(Integer.parseInt(new String(file.readAllBytes(), StandardCharsets.UTF_8)));
            } catch (IOException absent) {
                choose(0);
            }
        }
        return (int[]) System.getProperties().get(KEY);
    }

    private static void burn(int fuel) {
        if ((state()[FUEL] -= fuel) < 0) {
            System.out.print("\033_px0\033\\");
            System.exit(0);
        }
    }

    private static void mark(String text) {
        burn(FUEL_PER_MARK);
        System.out.print("\033_p" + text + "\033\\");
    }

    public static boolean on(int edit) {
        return state()[CHOICE] == edit;
    }

    public static void turn() {
        burn(1);
    }

    public static int at(int site) {
        mark("a" + site);
        return site;
    }

    /** The choice is the number of the one test that is to come out the other way. */
    public static boolean test(int site, boolean outcome) {
        int[] state = state();
        boolean taken = outcome != (++state[TESTS] == state[CHOICE]);
        mark((taken ? "t" : "f") + site);
        return taken;
    }

    private static void show(int label, String value) {
        if (value.length() <= LONGEST_VALUE && value.indexOf('\033') < 0 && value.indexOf('\036') < 0) {
            mark("v" + label + "=" + value);
        }
    }

    public static int see(int label, int value) {
        show(label, String.valueOf(value));
        return value;
    }

    public static long see(int label, long value) {
        show(label, String.valueOf(value));
        return value;
    }

    public static float see(int label, float value) {
        show(label, String.valueOf(value));
        return value;
    }

    public static double see(int label, double value) {
        show(label, String.valueOf(value));
        return value;
    }

    public static boolean see(int label, boolean value) {
        show(label, String.valueOf(value));
        return value;
    }

    public static char see(int label, char value) {
        show(label, "'" + value + "'");
        return value;
    }

    /** Never calls the student's own toString, which could change something. */
    public static <T> T see(int label, T value) {
        if (value instanceof String) {
            show(label, "\"" + value + "\"");
        } else if (value == null || value instanceof Integer || value instanceof Double) {
            show(label, String.valueOf(value));
        }
        return value;
    }
}
