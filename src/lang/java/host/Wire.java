package nimgrade;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Packets to and from nimgrade: a tag, a length and the bytes. See lang/wire/ for the tags. */
final class Wire {
    private static final int HEADER = 5;
    // With buffers of its own, since a JVM that lives for a moment would spend much of it compiling the library's.
    private static final FileInputStream IN = new FileInputStream(FileDescriptor.in);
    private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final byte[] INBOX = new byte[1 << 13];
    private static final byte[] OUTBOX = new byte[1 << 16];
    private static int received;
    private static int taken;
    private static int queued;

    private Wire() {}

    static final class Packet {
        final char tag;
        final byte[] bytes;

        Packet(char tag, byte[] bytes) {
            this.tag = tag;
            this.bytes = bytes;
        }

        String text() {
            return new String(bytes, StandardCharsets.UTF_8);
        }

        /** A named packet holds a name, a zero byte and a body. */
        String name() {
            return new String(bytes, 0, zero(), StandardCharsets.UTF_8);
        }

        byte[] body() {
            return Arrays.copyOfRange(bytes, zero() + 1, bytes.length);
        }

        private int zero() {
            int at = 0;
            while (bytes[at] != 0) {
                at++;
            }
            return at;
        }
    }

    /** Sends all that is queued, then waits for a packet. */
    static Packet receive() {
        flush();
        try {
            synchronized (IN) {
                byte[] header = take(HEADER);
                int length = header[1] << 24 | (header[2] & 0xff) << 16 | (header[3] & 0xff) << 8 | header[4] & 0xff;
                return new Packet((char) header[0], take(length));
            }
        } catch (IOException gone) {
            throw halt();
        }
    }

    private static byte[] take(int length) throws IOException {
        byte[] bytes = new byte[length];
        for (int filled = 0; filled < length; ) {
            if (taken == received) {
                taken = 0;
                received = IN.read(INBOX, 0, INBOX.length);
            }
            if (received < 0) {
                throw halt();
            }
            int count = Math.min(length - filled, received - taken);
            System.arraycopy(INBOX, taken, bytes, filled, count);
            taken += count;
            filled += count;
        }
        return bytes;
    }

    static void queue(char tag, byte[] bytes, int length) {
        synchronized (OUT) {
            if (queued + HEADER + length > OUTBOX.length) {
                flush();
            }
            // Counted only once it is whole, in case the program's stack runs out on the way.
            int at = queued;
            OUTBOX[at++] = (byte) tag;
            for (int shift = 24; shift >= 0; shift -= 8) {
                OUTBOX[at++] = (byte) (length >> shift);
            }
            if (at + length <= OUTBOX.length) {
                System.arraycopy(bytes, 0, OUTBOX, at, length);
                queued = at + length;
            } else {
                send(OUTBOX, at);
                send(bytes, length);
            }
        }
    }

    static void queue(char tag, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        queue(tag, bytes, bytes.length);
    }

    static void flush() {
        synchronized (OUT) {
            if (queued > 0) {
                send(OUTBOX, queued);
            }
            queued = 0;
        }
    }

    private static void send(byte[] bytes, int length) {
        try {
            OUT.write(bytes, 0, length);
        } catch (IOException gone) {
            throw halt();
        }
    }

    /** Without nimgrade there is nothing left to do. */
    static Error halt() {
        Runtime.getRuntime().halt(0);
        return new AssertionError();
    }
}
