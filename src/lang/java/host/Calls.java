package nimgrade;

import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;

/** Makes objects, calls methods, gets and sets fields, and reports all that each request did. library.rs is the other end. */
final class Calls {
    /** Printed after each call, so that its output can be told from the next one's. */
    private static final int END_OF_CALL = 0x1e;

    private final ClassLoader loader;
    private final Values values = new Values();
    private final Map<String, AccessibleObject> members = new HashMap<>();
    private final Set<Object> returned = Collections.newSetFromMap(new IdentityHashMap<>());
    /** The JVM tells only once why a class could not be initialised. */
    private Throwable initialiserError;

    private Calls(ClassLoader loader) {
        this.loader = loader;
        Functions.loader = loader;
    }

    /** Takes requests until nimgrade or the program ends the session. */
    static void serve(ClassLoader loader) throws IOException {
        Relay.unplugKeyboard();
        Calls calls = new Calls(loader);
        while (!Relay.ended) {
            ByteBuffer requests = ByteBuffer.wrap(Relay.ask('W', ""));
            while (requests.hasRemaining() && !Relay.ended) {
                Hooks.refuel();
                byte[] answer = calls.answer((List<?>) calls.values.read(requests));
                if (!Relay.ended) {
                    Relay.SCREEN.write(END_OF_CALL);
                    Wire.queue('V', answer, answer.length);
                }
            }
        }
    }

    private byte[] answer(List<?> request) {
        Throwable thrown;
        try {
            return values.encode(perform(request));
        } catch (InvocationTargetException wrapper) {
            thrown = wrapper.getCause();
        } catch (ReflectiveOperationException | RuntimeException | ExceptionInInitializerError | NoClassDefFoundError error) {
            thrown = error;
        }
        if (thrown instanceof ExceptionInInitializerError) {
            initialiserError = thrown;
        } else if (thrown instanceof NoClassDefFoundError && initialiserError != null) {
            thrown = initialiserError;
        }

        List<String> ancestry = new ArrayList<>();
        for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
            ancestry.add(type.getName());
        }
        return values.encode(new Object[] {ancestry, Relay.describe(thrown)});
    }

    /** The result, the arguments as the call left them, who else holds the result, and the call's work. */
    private Object[] perform(List<?> request) throws ReflectiveOperationException {
        String action = (String) request.get(0);
        if (action.equals("draws")) {
            return new Object[] {Chance.begin((List<?>) request.get(6)), new Object[0], "", 0};
        }
        Chance.call++;
        Class<?> owner = Class.forName((String) request.get(1), false, loader);
        String name = action.equals("construct") ? owner.getName() : (String) request.get(2);
        Object self = request.get(4);
        Long keep = (Long) request.get(5);
        List<?> given = (List<?>) request.get(6);

        Object[] arguments = {};
        Object result = null;
        if (action.equals("ancestors")) {
            result = ancestors(owner, new ArrayList<>());
        } else if (action.equals("allocate")) {
            result = allocate(owner);
        } else if (action.equals("get")) {
            result = ((Field) member(owner, name)).get(self);
        } else if (action.equals("set")) {
            Field field = (Field) member(owner, name);
            field.set(self, Arguments.convert(given.get(0), field.getGenericType()));
        } else {
            Executable callee = (Executable) member(owner, name + "(" + request.get(3) + ")");
            arguments = arguments(callee, given);
            Work.count = 0;
            result = callee instanceof Method
                    ? ((Method) callee).invoke(self, arguments)
                    : ((Constructor<?>) callee).newInstance(arguments);
            if (!request.get(8).equals("")) {
                Type type = ((Method) callee).getGenericReturnType();
                result = Functions.apply(result, type, (String) request.get(8), (List<?>) given.get(arguments.length));
            } else if (name.equals("iterator") && result instanceof Iterator && keep == null) {
                // An object may be its own iterator, and only the items count.
                result = Values.unwrapped(result);
            }
        }
        if (keep != null) {
            values.slots[keep.intValue()] = result;
        }
        return new Object[] {result, arguments, holder(result, arguments), Work.count};
    }

    private static List<String> ancestors(Class<?> type, List<String> names) {
        if (type != null) {
            names.add(type.getName());
            ancestors(type.getSuperclass(), names);
            for (Class<?> implemented : type.getInterfaces()) {
                ancestors(implemented, names);
            }
        }
        return names;
    }

    private static Object[] arguments(Executable callee, List<?> given) {
        // The generic types lack a parameter that the compiler has added, as for an inner class.
        Type[] generic = callee.getGenericParameterTypes();
        Type[] types = generic.length == callee.getParameterCount() ? generic : callee.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = Arguments.convert(given.get(index), types[index]);
        }
        return arguments;
    }

    /** Nobody can change an empty array or an immutable collection, so sharing one does no harm. */
    private static boolean canChange(Object value) {
        if (value instanceof Collection || value instanceof Map) {
            String name = value.getClass().getName();
            return !name.startsWith("java.util.Collections$") && !name.startsWith("java.util.ImmutableCollections$");
        }
        return value != null && value.getClass().isArray() && Array.getLength(value) > 0;
    }

    /** Adds the arrays and the JDK's collections in it that can be changed, itself included. */
    private static Set<Object> changeableParts(Object whole, Set<Object> found) {
        if (canChange(whole) && whole.getClass().getClassLoader() == null && found.add(whole)) {
            Object parts = whole instanceof Map ? ((Map<?, ?>) whole).values() : whole;
            parts = parts instanceof Collection ? ((Collection<?>) parts).toArray() : parts;
            for (Object part : parts instanceof Object[] ? (Object[]) parts : new Object[0]) {
                changeableParts(part, found);
            }
        }
        return found;
    }

    private String holder(Object result, Object[] arguments) {
        if (!canChange(result)) {
            return "";
        }
        for (Object argument : arguments) {
            if (argument == result) {
                return "argument";
            }
        }
        if (!returned.add(result)) {
            return "earlier";
        }
        Set<Object> given = changeableParts(arguments, Collections.newSetFromMap(new IdentityHashMap<>()));
        Set<Object> own = changeableParts(result, Collections.newSetFromMap(new IdentityHashMap<>()));
        return Collections.disjoint(given, own) ? "" : "part";
    }

    /** A random generator holds none of the program's own state, so the object gets one without its constructor. */
    private Object allocate(Class<?> type) throws ReflectiveOperationException {
        Restart.use(type);
        Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        unsafe.setAccessible(true);
        Object made = unsafe.getType().getMethod("allocateInstance", Class.class).invoke(unsafe.get(null), type);
        for (Class<?> owner = type; owner.getClassLoader() == loader; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getType() == Random.class && !Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    field.set(made, Hooks.generator());
                }
            }
        }
        return made;
    }

    /** A field by its name, or a method or constructor by its signature. */
    private AccessibleObject member(Class<?> type, String signature) throws NoSuchMethodException {
        String key = type.getName() + " " + signature;
        for (Class<?> owner = type; owner != null && !members.containsKey(key); owner = owner.getSuperclass()) {
            AccessibleObject[][] groups = {owner.getDeclaredFields(), owner.getDeclaredConstructors(), owner.getDeclaredMethods(),
                // The default methods of its interfaces come last, so that any of its own wins.
                owner.getSuperclass() == null ? type.getMethods() : new Method[0]};
            for (AccessibleObject[] group : groups) {
                for (AccessibleObject member : group) {
                    if (signature(member).equals(signature) && member.trySetAccessible()) {
                        members.put(key, member);
                    }
                }
            }
        }
        if (!members.containsKey(key)) {
            throw new NoSuchMethodException(signature);
        }
        return members.get(key);
    }

    private static String signature(AccessibleObject member) {
        if (member instanceof Field) {
            return ((Field) member).getName();
        }
        StringJoiner signature = new StringJoiner(",", ((Executable) member).getName() + "(", ")");
        for (Class<?> parameter : ((Executable) member).getParameterTypes()) {
            signature.add(Scanner.disguise(parameter.getTypeName()));
        }
        return signature.toString();
    }
}
