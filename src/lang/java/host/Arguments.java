package nimgrade;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;

/** Turns values from the wire into what a parameter or a field takes. */
final class Arguments {
    private Arguments() {}

    /** The value as a parameter of this type takes it, down to the items of a {@code List<Double>}. */
    static Object convert(Object value, Type type) {
        Class<?> raw = raw(type);
        if (value == Values.OTHER) {
            return raw == Scanner.class ? new Scanner(System.in)
                    : raw == java.util.Scanner.class ? new java.util.Scanner(System.in)
                    : raw == Random.class ? Hooks.generator() : null;
        }
        if (value instanceof Functions.Source) {
            return ((Functions.Source) value).as(raw);
        }
        if (value != null && value.getClass() == LinkedHashMap.class) {
            Map<Object, Object> map = raw.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                map.put(convert(entry.getKey(), argument(type, 0)), convert(entry.getValue(), argument(type, 1)));
            }
            return map;
        }
        if (value != null && value.getClass() == ArrayList.class) {
            return raw.isArray() ? array((List<?>) value, type) : collection((List<?>) value, type);
        }
        if (value instanceof String && raw.isEnum()) {
            for (Object constant : raw.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(value)) {
                    return constant;
                }
            }
        }
        if (value instanceof String && (raw == char.class || raw == Character.class)) {
            return ((String) value).charAt(0);
        }
        return value instanceof Long || value instanceof Double ? convertNumber((Number) value, raw) : value;
    }

    private static Object convertNumber(Number number, Class<?> type) {
        if (type == boolean.class || type == Boolean.class) {
            return number.longValue() != 0;
        } else if (type == long.class || type == Long.class) {
            return number.longValue();
        } else if (type == float.class || type == Float.class) {
            return number.floatValue();
        } else if (type == short.class || type == Short.class) {
            return number.shortValue();
        } else if (type == byte.class || type == Byte.class) {
            return number.byteValue();
        } else if (type == double.class || type == Double.class || number instanceof Double) {
            return number.doubleValue();
        }
        return number.intValue();
    }

    private static Object array(List<?> items, Type type) {
        Type itemType = type instanceof GenericArrayType
                ? ((GenericArrayType) type).getGenericComponentType()
                : raw(type).getComponentType();
        Object array = Array.newInstance(raw(itemType), items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, convert(items.get(index), itemType));
        }
        return array;
    }

    private static Object collection(List<?> items, Type type) {
        List<Collection<Object>> kinds =
                List.of(new ArrayList<>(), new LinkedList<>(), new LinkedHashSet<>(), new TreeSet<>(), new ArrayDeque<>());
        for (Collection<Object> kind : kinds) {
            if (raw(type).isInstance(kind)) {
                for (Object item : items) {
                    kind.add(convert(item, argument(type, 0)));
                }
                return kind;
            }
        }
        return items;
    }

    static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) {
            return raw(((ParameterizedType) type).getRawType());
        } else if (type instanceof WildcardType) {
            return raw(((WildcardType) type).getUpperBounds()[0]);
        } else if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        }
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    static Type argument(Type type, int index) {
        return type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[index] : Object.class;
    }
}
