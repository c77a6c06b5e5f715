package nimgrade;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.BaseStream;

/** Values on the wire. lang/wire/values.rs is the other end. */
final class Values {
    /** Stands for any object that the other end has no form for. */
    static final Object OTHER = new Object();
    /** A list may hold itself. The list of a packet's own parts counts too. */
    private static final int DEEPEST = 9;
    /** An iterator may never end. */
    private static final int MOST_YIELDED = 1000;

    /** The program's own objects that nimgrade holds. */
    final Object[] slots = new Object[256];

    Object read(ByteBuffer in) {
        switch (in.get()) {
            case 'N':
                return null;
            case 'B':
                return in.get() != 0;
            case 'I':
                return in.getLong();
            case 'F':
                return in.getDouble();
            case 'T':
                return readText(in);
            case 'C':
                return new Functions.Source(readText(in));
            case 'R':
                return slots[in.get() & 0xff];
            case 'L':
            case 'U':
            case 'S':
                List<Object> items = new ArrayList<>();
                for (int left = in.getInt(); left > 0; left--) {
                    items.add(read(in));
                }
                return items;
            case 'M':
                Map<Object, Object> entries = new LinkedHashMap<>();
                for (int left = in.getInt(); left > 0; left--) {
                    entries.put(read(in), read(in));
                }
                return entries;
            default:
                return OTHER;
        }
    }

    private static String readText(ByteBuffer in) {
        byte[] text = new byte[in.getInt()];
        in.get(text);
        return new String(text, StandardCharsets.UTF_8);
    }

    byte[] encode(Object value) {
        ByteArrayOutputStream packet = new ByteArrayOutputStream();
        try {
            write(new DataOutputStream(packet), value, 0);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return packet.toByteArray();
    }

    private void write(DataOutputStream out, Object value, int depth) throws IOException {
        if (value == null) {
            out.write('N');
        } else if (value instanceof Boolean) {
            out.write('B');
            out.writeBoolean((Boolean) value);
        } else if (value instanceof Double || value instanceof Float) {
            out.write('F');
            out.writeDouble(((Number) value).doubleValue());
        } else if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            out.write('I');
            out.writeLong(((Number) value).longValue());
        } else if (value instanceof String || value instanceof Character) {
            writeText(out, 'T', value.toString());
        } else if (value instanceof Enum) {
            writeText(out, 'T', ((Enum<?>) value).name());
        } else if (value instanceof Number && (value instanceof BigInteger || value instanceof BigDecimal)) {
            writeText(out, 'W', value.toString());
        } else if (value instanceof Map && depth < DEEPEST) {
            out.write('M');
            out.writeInt(((Map<?, ?>) value).size());
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                write(out, entry.getKey(), depth + 1);
                write(out, entry.getValue(), depth + 1);
            }
        } else if ((value instanceof Collection || value.getClass().isArray()) && depth < DEEPEST) {
            Object array = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
            out.write(value instanceof Set ? 'S' : 'L');
            out.writeInt(Array.getLength(array));
            for (int index = 0; index < Array.getLength(array); index++) {
                write(out, Array.get(array, index), depth + 1);
            }
        } else {
            writeObject(out, value, depth);
        }
    }

    private static void writeText(DataOutputStream out, char tag, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.write(tag);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private void writeObject(DataOutputStream out, Object value, int depth) throws IOException {
        for (int slot = 0; slot < slots.length; slot++) {
            if (slots[slot] == value) {
                out.write('R');
                out.write(slot);
                return;
            }
        }
        Object plain = depth < DEEPEST ? unwrapped(value) : OTHER;
        if (plain == OTHER) {
            out.write('O');
        } else {
            write(out, plain, depth + 1);
        }
    }

    /** What an iterator, a stream, an Optional or a StringBuilder holds. */
    static Object unwrapped(Object value) {
        if (value instanceof CharSequence) {
            return value.toString();
        }
        if (value instanceof Optional) {
            return ((Optional<?>) value).stream().toArray();
        }
        Iterator<?> iterator = value instanceof Iterator ? (Iterator<?>) value
                : value instanceof BaseStream ? ((BaseStream<?, ?>) value).iterator()
                : null;
        List<Object> items = new ArrayList<>();
        while (iterator != null && items.size() < MOST_YIELDED && iterator.hasNext()) {
            items.add(iterator.next());
        }
        return iterator == null ? OTHER : items;
    }
}
