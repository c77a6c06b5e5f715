package nimgrade;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Runs one submission again and again in one JVM. It only relays: nimgrade makes every verdict. */
public final class Host extends Thread implements Thread.UncaughtExceptionHandler {
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    /** What the parent has loaded, since each run would otherwise search for it again. */
    private static final Map<String, Class<?>> LIBRARY = new ConcurrentHashMap<>();
    private static final int FLUSH_MILLIS = 50;
    private static final Host FLUSHER = new Host();
    private static Restart restart;

    /** A run that cannot restart the main class gets a loader of its own, and with it fresh static fields. */
    private static final class Loader extends ClassLoader {
        Loader() {
            super(Host.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = CLASSES.get(name);
            if (bytes == null) {
                Class<?> known = LIBRARY.get(name);
                if (known == null) {
                    known = getParent().loadClass(name);
                    LIBRARY.put(name, known);
                }
                return known;
            }
            synchronized (this) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        }
    }

    private Host() {
        super("nimgrade");
        setDaemon(true);
    }

    /** Passes on what a program printed before it got stuck. */
    @Override
    public void run() {
        try {
            while (true) {
                Thread.sleep(FLUSH_MILLIS);
                Relay.flushOutput();
            }
        } catch (InterruptedException | OutOfMemoryError ignored) {
            // Output then arrives with the next read, as it usually does.
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        Relay.crash(thrown);
        Wire.flush();
    }

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler(FLUSHER);
        FLUSHER.start();
        while (true) {
            Wire.queue('Y', "");
            Wire.Packet packet = Wire.receive();
            for (; packet.tag == 'K'; packet = Wire.receive()) {
                CLASSES.put(packet.name(), packet.body());
            }
            runOnce(packet.text().split("\n"));
        }
    }

    /** The request holds a seed, a class, and any calls to make instead of running main. */
    private static void runOnce(String[] request) {
        Hooks.reset(Long.parseLong(request[0]));
        Relay.begin();
        System.setIn(Relay.KEYBOARD);
        System.setOut(new Screen(Relay.screen()));
        System.setErr(new Screen(Relay.screen()));
        if (Locale.getDefault() != Locale.US) {
            Locale.setDefault(Locale.US);
        }
        Thread.interrupted();
        try {
            if (request.length > 2) {
                Calls.make(Class.forName(request[1], false, new Loader()), request);
            } else {
                launch(request[1]);
            }
            for (Thread other = leftOver(false); other != null && !Relay.ended; other = leftOver(false)) {
                other.join(FLUSH_MILLIS);
            }
            Relay.end('X', "");
        } catch (Throwable thrown) {
            Relay.crash(thrown);
        }
        // A thread that lives on could disturb the next run, so that gets a new JVM.
        if (leftOver(true) != null) {
            Wire.flush();
            throw Wire.halt();
        }
    }

    private static Class<?> initialise(String name) throws ReflectiveOperationException {
        if (restart != null) {
            return restart.run();
        }
        Class<?> type = Class.forName(name, true, new Loader());
        restart = Restart.of(type);
        return type;
    }

    private static void launch(String name) throws Throwable {
        try {
            Class<?> type = initialise(name);
            Method main;
            Object[] arguments = {new String[0]};
            try {
                main = type.getDeclaredMethod("main", String[].class);
            } catch (NoSuchMethodException none) {
                main = type.getDeclaredMethod("main");
                arguments = new Object[0];
            }
            main.setAccessible(true);
            Object self = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                self = constructor.newInstance();
            }
            main.invoke(self, arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static Thread leftOver(boolean daemonsToo) {
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        for (int index = Thread.enumerate(threads) - 1; index >= 0; index--) {
            Thread thread = threads[index];
            boolean ours = thread == Thread.currentThread() || thread == FLUSHER || thread.getName().startsWith("ForkJoinPool");
            if (!ours && (daemonsToo || !thread.isDaemon())) {
                return thread;
            }
        }
        return null;
    }
}
