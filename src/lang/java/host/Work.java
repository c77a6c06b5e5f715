package nimgrade;

import java.util.Collection;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Counts what a call does, for a bound on growth. counting.rs puts in the calls of this class. */
public final class Work {
    static long count;

    private Work() {}

    public static void turn() {
        count++;
        Hooks.tick();
    }

    public static int through(int length) {
        count += Math.max(0, length);
        return length;
    }

    public static int[] through(int[] items) {
        count += items.length;
        return items;
    }

    public static Object[] through(Object[] items) {
        count += items.length;
        return items;
    }

    public static Object through(Object items) {
        count += ((Collection<?>) items).size();
        return items;
    }

    /** A collection of the program's own counts for itself. */
    private static boolean isPlainSequence(Collection<?> items) {
        return items.getClass().getClassLoader() == null && !(items instanceof Set);
    }

    private static void search(Collection<?> items, Object wanted) {
        for (Object item : isPlainSequence(items) ? items : List.of()) {
            count++;
            if (Objects.equals(wanted, item)) {
                return;
            }
        }
    }

    private static void reach(Collection<?> items, int index, boolean shifts) {
        if (items instanceof LinkedList) {
            through(Math.min(index, items.size() - index));
        } else if (shifts && isPlainSequence(items)) {
            through(items.size() - index);
        }
    }

    public static boolean contains(Collection<?> items, Object wanted) {
        search(items, wanted);
        return items.contains(wanted);
    }

    public static boolean remove(Collection<?> items, Object wanted) {
        search(items, wanted);
        return items.remove(wanted);
    }

    public static int indexOf(Collection<?> items, Object wanted) {
        search(items, wanted);
        return ((List<?>) items).indexOf(wanted);
    }

    public static Object get(Collection<?> items, int index) {
        reach(items, index, false);
        return ((List<?>) items).get(index);
    }

    public static Object remove(Collection<?> items, int index) {
        reach(items, index, true);
        return ((List<?>) items).remove(index);
    }

    public static void add(Collection<Object> items, int index, Object item) {
        reach(items, index, true);
        ((List<Object>) items).add(index, item);
    }
}
