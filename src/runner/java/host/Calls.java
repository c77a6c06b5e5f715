package nimgrade;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Scanner;

/** Sets a state on a new object, calls one method, and reports the result and the state after it. */
final class Calls {
    private final Class<?> type;
    private final List<Field> fields = new ArrayList<>();
    private final Constructor<?>[] constructors;
    private Field piles;
    private Field player;

    private Calls(Class<?> type, String[] names) {
        this.type = type;
        for (Class<?> owner = type; owner.getClassLoader() == type.getClassLoader(); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                field.setAccessible(true);
                fields.add(field);
                piles = piles == null && field.getName().equals(names[0]) ? field : piles;
                player = player == null && field.getName().equals(names[1]) ? field : player;
            }
        }
        constructors = names[2].equals("construct") ? type.getDeclaredConstructors() : new Constructor<?>[0];
        // The JVM lists them in no fixed order, so each goes to the place that its text gives it.
        Constructor<?>[] unsorted = constructors.clone();
        for (Constructor<?> constructor : unsorted) {
            int place = 0;
            for (Constructor<?> other : unsorted) {
                place += other.toString().compareTo(constructor.toString()) < 0 ? 1 : 0;
            }
            constructors[place] = constructor;
        }
    }

    /** From line 2 on, the request names the two fields, and then has a line for each call. */
    static void make(Class<?> type, String[] request) throws ReflectiveOperationException {
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(System.out);
        Relay.unplugKeyboard();
        Calls calls = new Calls(type, request[2].split(" "));
        for (int index = 3; index < request.length && !Relay.ended; index++) {
            Hooks.refuel();
            String answer = calls.call(request[index].split(" ", -1));
            if (!Relay.ended) {
                Wire.queue('V', answer);
            }
        }
    }

    private static int[] numbers(String list) {
        String[] words = list.isEmpty() ? new String[0] : list.split(",");
        int[] numbers = new int[words.length];
        for (int index = 0; index < words.length; index++) {
            numbers[index] = Integer.parseInt(words[index]);
        }
        return numbers;
    }

    /** The words are the method, the piles, the player and the arguments. */
    private String call(String[] words) throws ReflectiveOperationException {
        int[] sizes = numbers(words[1]);
        Object board = build(sizes);
        setPiles(board, sizes);
        if (player != null) {
            player.set(board, player.getType() == boolean.class ? (Object) words[2].equals("1") : (Object) Integer.valueOf(words[2]));
        }
        int[] arguments = numbers(words[3]);
        String outcome;
        try {
            Method method = find(words[0], arguments.length);
            outcome = "=" + (arguments.length == 0 ? method.invoke(board) : method.invoke(board, arguments[0], arguments[1]));
        } catch (InvocationTargetException wrapper) {
            outcome = "!" + Relay.describe(wrapper.getCause());
        }
        return Arrays.toString((int[]) piles.get(board)) + "\n" + (player == null ? words[2] : player.get(board)) + "\n" + outcome;
    }

    private Method find(String name, int arity) {
        for (Class<?> owner = type; ; owner = owner.getSuperclass()) {
            try {
                Method method = arity == 0 ? owner.getDeclaredMethod(name) : owner.getDeclaredMethod(name, int.class, int.class);
                method.setAccessible(true);
                return method;
            } catch (NoSuchMethodException inherited) {
                continue;
            }
        }
    }

    /** Prefers a constructor that gives the wanted number of piles; with none that works, skips them all. */
    private Object build(int[] sizes) throws ReflectiveOperationException {
        Object fallback = null;
        for (Constructor<?> constructor : constructors) {
            try {
                constructor.setAccessible(true);
                Object board = constructor.newInstance(arguments(constructor.getParameterTypes(), sizes));
                int[] made = (int[]) piles.get(board);
                if (made != null && made.length == sizes.length) {
                    return board;
                }
                fallback = fallback == null ? board : fallback;
            } catch (ReflectiveOperationException | IllegalArgumentException unsuitable) {
                continue;
            }
        }
        if (fallback != null) {
            return fallback;
        }
        Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        unsafe.setAccessible(true);
        Object board = unsafe.getType().getMethod("allocateInstance", Class.class).invoke(unsafe.get(null), type);
        for (Field field : fields) {
            if (field.getType() == Random.class && !Modifier.isStatic(field.getModifiers())) {
                field.set(board, Hooks.generator());
            }
        }
        return board;
    }

    private static Object[] arguments(Class<?>[] types, int[] sizes) {
        Object[] arguments = new Object[types.length];
        int[] usual = types.length == 2 ? new int[] {sizes.length, sizes.length + 1} : new int[] {sizes.length, 1, 5, 0};
        int used = 0;
        for (int index = 0; index < types.length; index++) {
            Class<?> type = types[index];
            if (type == int.class || type == long.class || type == Integer.class) {
                arguments[index] = usual[Math.min(used++, usual.length - 1)];
            } else if (type == int[].class) {
                arguments[index] = sizes.clone();
                usual = new int[] {0};
            } else if (type == boolean.class) {
                arguments[index] = false;
            } else if (type == String.class) {
                arguments[index] = "Name" + (char) ('A' + index);
            } else if (type == Scanner.class) {
                arguments[index] = new Scanner(System.in);
            } else if (type == Random.class) {
                arguments[index] = Hooks.generator();
            }
        }
        return arguments;
    }

    /** A class may keep the number of piles, or of matches left, in a field of its own. */
    private void setPiles(Object board, int[] sizes) throws ReflectiveOperationException {
        int[] old = (int[]) piles.get(board);
        for (Field field : fields) {
            if (field.getType() == int.class && field != player && !Modifier.isFinal(field.getModifiers())) {
                String name = field.getName().toLowerCase(Locale.ROOT);
                int value = field.getInt(board);
                if ((name.contains("piles") || name.contains("pilec") || name.contains("size")) && (old == null || value == old.length)) {
                    field.setInt(board, sizes.length);
                } else if ((name.contains("total") || name.contains("left") || name.contains("remain")) && (old == null || value == sum(old))) {
                    field.setInt(board, sum(sizes));
                }
            }
        }
        piles.set(board, sizes);
    }

    private static int sum(int[] sizes) {
        int sum = 0;
        for (int size : sizes) {
            sum += size;
        }
        return sum;
    }
}
