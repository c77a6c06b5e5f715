package nimgrade;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reports the fields of the object whose watched field the program read last. */
final class Watched {
    /** A longer array or list is no game's state. */
    private static final int LONGEST = 1000;

    private static final Values VALUES = new Values();

    static Object object;

    private Watched() {}

    /** Sends its fields by name. None of the program's own code runs. */
    static void report() {
        if (object == null) {
            return;
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        try {
            for (Class<?> type = object.getClass(); type.getClassLoader() != null; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (!field.getName().startsWith("nimgrade$") && field.trySetAccessible() && isSmall(field.get(object))) {
                        fields.put(field.getName(), field.get(object));
                    }
                }
            }
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
        byte[] packet = VALUES.encode(fields);
        Wire.queue('D', packet, packet.length);
    }

    private static boolean isSmall(Object value) {
        if (value == null || value.getClass().getClassLoader() != null) {
            return false;
        }
        if (value.getClass().isArray()) {
            return Array.getLength(value) <= LONGEST && !value.getClass().getComponentType().isArray();
        }
        return value instanceof Collection ? ((Collection<?>) value).size() <= LONGEST : value instanceof Number || value instanceof Boolean;
    }
}
