package nimgrade;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.InputMismatchException;
import java.util.Iterator;
import java.util.Locale;

/**
 * Stands in for java.util.Scanner, whose patterns and locale data cost a new JVM more than all of a program's runs.
 * It reads only whole lines of plain ASCII. At anything else, a real Scanner takes over the unread text for good.
 * rewrite.rs lists the members, and leaves a program that uses any other with the real class.
 */
public final class Scanner implements Iterator<String>, Closeable {
    /** As much as the real one asks of its stream at a time. */
    private static final int CHUNK = 8192;
    /** So many digits always fit an int. */
    private static final int MOST_DIGITS = 9;

    private final InputStream in;
    private java.util.Scanner real;
    private boolean hasEnded;
    private boolean isClosed;
    private byte[] text = new byte[0];
    /** The unread part of the text. */
    private int from;
    private int to;
    /** The next token, once it has been found. */
    private int start;
    private int end;
    /** In the latest call. The real one then gives that line even once it is closed. */
    private boolean hasAskedForLine;

    public Scanner(InputStream in) {
        this.in = in;
        if (in == null || Locale.getDefault(Locale.Category.FORMAT) != Locale.US) {
            real = new java.util.Scanner(in);
        }
    }

    /** The text of a message or a trace as it would be without this class. */
    static String disguise(String text) {
        return text.replace("nimgrade.Scanner", "java.util.Scanner");
    }

    @Override
    public boolean hasNext() {
        hasAskedForLine = false;
        return findsToken() || real().hasNext();
    }

    @Override
    public String next() {
        hasAskedForLine = false;
        return findsToken() ? take(start, end, end) : real().next();
    }

    public boolean hasNextLine() {
        hasAskedForLine = true;
        return findsLine() || real().hasNextLine();
    }

    public String nextLine() {
        hasAskedForLine = false;
        return findsLine() ? take(from, end, end + 1) : real().nextLine();
    }

    public boolean hasNextInt() {
        hasAskedForLine = false;
        if (findsToken() && (isInt() || isWord())) {
            return isInt();
        }
        return real().hasNextInt();
    }

    public int nextInt() {
        hasAskedForLine = false;
        if (!findsToken() || !isInt() && !isWord()) {
            return real().nextInt();
        }
        from = start;
        if (isWord()) {
            throw new InputMismatchException();
        }
        int size = 0;
        for (from = afterSign(); from < end; from++) {
            size = size * 10 + text[from] - '0';
        }
        return text[start] == '-' ? -size : size;
    }

    public boolean hasNextDouble() {
        hasAskedForLine = false;
        return findsToken() && isDecimal() || real().hasNextDouble();
    }

    public double nextDouble() {
        hasAskedForLine = false;
        return findsToken() && isDecimal() ? Double.parseDouble(take(start, end, end)) : real().nextDouble();
    }

    @Override
    public void close() {
        if (real == null && hasAskedForLine) {
            real().hasNextLine();
        }
        if (real != null) {
            real.close();
        } else if (!isClosed) {
            isClosed = true;
            try {
                in.close();
            } catch (IOException ignored) {
                // The real one only remembers it.
            }
        }
    }

    @Override
    public String toString() {
        return real().toString();
    }

    private String take(int first, int last, int unread) {
        from = unread;
        if (first == last) {
            // As the real one cuts it from its line break. That may be the very object that "" is, and == can tell.
            return "\n".substring(0, 0);
        }
        return new String(text, first, last - first, StandardCharsets.ISO_8859_1);
    }

    private int afterSign() {
        return text[start] == '-' ? start + 1 : start;
    }

    private int afterDigits(int at) {
        while (text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at;
    }

    private boolean isInt() {
        int first = afterSign();
        return first < end && end - first <= MOST_DIGITS && afterDigits(first) == end;
    }

    private boolean isDecimal() {
        int point = afterDigits(afterSign());
        return point > afterSign() && (point == end || text[point] == '.' && afterDigits(point + 1) == end);
    }

    /** No integer starts with a letter. */
    private boolean isWord() {
        return text[start] >= 'A';
    }

    private boolean findsToken() {
        while (findsLine()) {
            for (start = from; start < to && text[start] <= ' '; ) {
                start++;
            }
            for (end = start; end < to && text[end] > ' '; ) {
                end++;
            }
            if (start < to) {
                return true;
            }
            readsLine();
        }
        return false;
    }

    private boolean findsLine() {
        if (real != null || isClosed || from == to && !readsLine()) {
            return false;
        }
        for (end = from; text[end] != '\n'; ) {
            end++;
        }
        return true;
    }

    /** If it is false, the real one has taken over. */
    private boolean readsLine() {
        if (from == to) {
            from = to = 0;
        }
        if (text.length - to < CHUNK) {
            text = Arrays.copyOf(text, 2 * to + CHUNK);
        }
        int count;
        try {
            count = in.read(text, to, CHUNK);
        } catch (IOException closed) {
            count = -1;
        }
        hasEnded = count < 0;
        boolean isPlain = count > 0 && text[to + count - 1] == '\n';
        for (; count > 0; count--, to++) {
            isPlain &= text[to] >= ' ' || text[to] == '\n';
        }
        if (!isPlain) {
            real();
        }
        return isPlain;
    }

    private java.util.Scanner real() {
        if (real == null) {
            real = new java.util.Scanner(new Rest()).useLocale(Locale.US);
            if (isClosed) {
                real.close();
            }
        }
        return real;
    }

    /** The unread text, and then what the stream still holds. */
    private final class Rest extends InputStream {
        @Override
        public int read() throws IOException {
            return from < to ? text[from++] & 0xff : hasEnded ? -1 : in.read();
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (from == to) {
                return hasEnded ? -1 : in.read(into, offset, length);
            }
            int count = Math.min(length, to - from);
            System.arraycopy(text, from, into, offset, count);
            from += count;
            return count;
        }

        @Override
        public void close() throws IOException {
            if (!isClosed) {
                in.close();
            }
        }
    }
}
