package nimgrade;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Runs a reference again and again, with given draws in place of chance. lang/wire/oracle.rs is the other end. */
final class Oracle extends InputStream {
    /** Ends a run. An Error, so that the reference does not catch it. */
    static final class Halt extends Error {
        private static final long serialVersionUID = 1;
        /** How the run has ended, and the details of that. */
        final transient List<Object> outcome;

        Halt(Object... outcome) {
            super(null, null, false, false);
            this.outcome = List.of(outcome);
            // A `finally` of the reference's may still print.
            System.out.close();
        }
    }

    private static Iterator<?> draws;
    static boolean isServing;

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final byte[] typed;
    private int position;

    private Oracle(String typed) {
        this.typed = typed.getBytes(StandardCharsets.UTF_8);
    }

    static void serve(String main) {
        Values values = new Values();
        isServing = true;
        try {
            while (true) {
                List<?> request = (List<?>) values.read(ByteBuffer.wrap(Relay.ask('W', "")));
                List<Object> answers = new ArrayList<>();
                for (Object each : (List<?>) request.get(2)) {
                    List<?> query = (List<?>) each;
                    draws = ((List<?>) query.get(0)).iterator();
                    answers.add(new Oracle((String) request.get(1) + query.get(1)).answer(main));
                }
                byte[] packet = values.encode(answers);
                Wire.queue('V', packet, packet.length);
            }
        } finally {
            isServing = false;
        }
    }

    static int draw(int least, int options) {
        if (!draws.hasNext()) {
            throw new Halt("draws", least, options, new Throwable().getStackTrace()[2].getLineNumber());
        }
        return ((Long) draws.next()).intValue();
    }

    private List<Object> answer(String main) {
        Hooks.refuel();
        System.setIn(this);
        System.setOut(new PrintStream(screen, false, StandardCharsets.UTF_8));
        System.setErr(System.out);
        List<Object> outcome = List.of("ends");
        try {
            Host.launch(main, new String[0]);
        } catch (Halt halt) {
            outcome = halt.outcome;
        } catch (Relay.Ended ended) {
            throw ended;
        } catch (Throwable thrown) {
            outcome = List.of("crashes", thrown.toString());
        }
        List<Object> answer = new ArrayList<>(List.of(screen.toString(StandardCharsets.UTF_8), ""));
        answer.addAll(outcome);
        return answer;
    }

    @Override
    public int read() {
        if (position == typed.length) {
            throw new Halt("waits");
        }
        if (position == 0 || typed[position - 1] == '\n') {
            screen.reset();
        }
        return typed[position] == 4 ? -1 : typed[position++] & 0xff;
    }

    /** One line at a time, as a terminal hands them over. */
    @Override
    public int read(byte[] into, int offset, int length) {
        int count = 0;
        for (int next = 0; count < length && next != '\n'; count++) {
            next = read();
            if (next < 0) {
                return count > 0 ? count : -1;
            }
            into[offset + count] = (byte) next;
        }
        return count;
    }
}
