package nimgrade;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Starts the runners, and tells nimgrade how each test ends. lang/suite/driver.rs is the other end. */
public final class Report {
    private static final int MOST_PRINTED = 1 << 18;
    private static final int LONGEST_MESSAGE = 4000;
    private static final int MOST_FRAMES = 200;
    private static final DataOutputStream PIPE = new DataOutputStream(new FileOutputStream(FileDescriptor.out));
    private static final Screen SCREEN = new Screen();
    static final Set<String> SKIP = new HashSet<>();
    /** A test that expects an exception must not pass on that of code which does not compile. */
    private static volatile String misfit;
    private static Method refuel;

    private Report() {}

    /** Keeps the start of what one test prints. */
    private static final class Screen extends ByteArrayOutputStream {
        @Override
        public synchronized void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            super.write(bytes, start, Math.max(0, Math.min(length, MOST_PRINTED - count)));
        }
    }

    /** The arguments are the runners, the class of any probe, and then the classes in the files of tests. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        SKIP.addAll(Files.readAllLines(Path.of(".nimgrade", "skip")));
        List<Class<?>> classes = new ArrayList<>();
        for (int at = 2; at < args.length; at++) {
            classes.add(Class.forName(args[at], false, Report.class.getClassLoader()));
        }
        List<Method> runners = new ArrayList<>();
        for (String runner : args[0].split(",")) {
            runners.add(Class.forName("nimgrade." + runner).getDeclaredMethod("run", List.class));
        }
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(SCREEN, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        if (!args[1].isEmpty()) {
            refuel = Class.forName(args[1]).getMethod("choose", int.class);
        }

        begin("", false);
        for (Method runner : runners) {
            try {
                runner.invoke(null, classes);
            } catch (ReflectiveOperationException failure) {
                end("", false, "crashed", failure.getCause());
            }
        }
        send("done");
        Runtime.getRuntime().halt(0);
    }

    /** Takes the place of a method's body that does not compile with the student's code. */
    public static Error misfit(String message) {
        misfit = message;
        return new LinkageError(message);
    }

    static void begin(String name, boolean isTest) {
        misfit = null;
        SCREEN.reset();
        try {
            if (refuel != null) {
                refuel.invoke(null, 0);
            }
        } catch (ReflectiveOperationException failure) {
            refuel = null;
        }
        send("begin", name, isTest ? "test" : "part");
    }

    /** With a failure, the status follows from that. */
    static void end(String name, boolean isTest, String status, Throwable failure) {
        Throwable cause = failure instanceof ExceptionInInitializerError && failure.getCause() != null ? failure.getCause() : failure;
        String[] told = {status, "", "", ""};
        if (misfit != null) {
            told = new String[] {"misfit", "", misfit, ""};
        } else if (cause != null) {
            String message = cause.getMessage() == null ? "" : cause.getMessage();
            message = message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
            told = new String[] {cause instanceof AssertionError ? "failed" : "crashed", cause.getClass().getName(), message, frames(cause)};
        }
        misfit = null;
        String printed = SCREEN.toString(StandardCharsets.UTF_8);
        send("end", name, isTest ? "test" : "part", told[0], told[1], told[2], told[3], "", "", printed);
    }

    /** Where a test expected another exception, the student's line is in the cause. */
    private static String frames(Throwable failure) {
        StringBuilder lines = new StringBuilder();
        Throwable inner = failure instanceof AssertionError && failure.getCause() != null ? failure.getCause() : failure;
        StackTraceElement[] frames = inner.getStackTrace();
        for (int at = 0; at < Math.min(frames.length, MOST_FRAMES); at++) {
            String owner = frames[at].getClassName();
            lines.append(owner).append('\t').append(frames[at].getLineNumber()).append('\t');
            lines.append(owner).append('.').append(frames[at].getMethodName()).append('\n');
        }
        return lines.toString();
    }

    private static synchronized void send(String... fields) {
        for (int at = 0; at < fields.length; at++) {
            fields[at] = fields[at].replace("\0", "");
        }
        byte[] packet = String.join("\0", fields).getBytes(StandardCharsets.UTF_8);
        try {
            PIPE.writeByte('V');
            PIPE.writeInt(packet.length);
            PIPE.write(packet);
        } catch (IOException gone) {
            Runtime.getRuntime().halt(0);
        }
    }
}
