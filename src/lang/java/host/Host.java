package nimgrade;

import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;

/** Runs one submission again and again in one JVM. It only relays: nimgrade makes every verdict. */
public final class Host extends Thread implements Thread.UncaughtExceptionHandler {
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    /** What the parent has loaded, since each run would otherwise search for it again. */
    private static final Map<String, Class<?>> LIBRARY = new ConcurrentHashMap<>();
    private static final int FLUSH_MILLIS = 50;
    private static final int OWN_THREADS = 2;
    private static final Host FLUSHER = new Host();
    private static final Properties PROPERTIES = (Properties) System.getProperties().clone();
    private static Restart restart;
    /** Of the latest run. */
    private static Method main;
    private static Screen out;
    private static Screen err;

    /** A run that cannot restart the main class gets a loader of its own, and with it fresh static fields. */
    private static final class Loader extends ClassLoader {
        Loader() {
            super(Host.class.getClassLoader());
        }

        /** At home a program's data often lies among its classes. Here it is in the run's folder. */
        @Override
        protected URL findResource(String name) {
            File file = new File(name).isFile() ? new File(name) : new File(new File(name).getName());
            try {
                return file.isFile() ? file.toURI().toURL() : null;
            } catch (MalformedURLException unfit) {
                return null;
            }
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
        FLUSHER.start();
        while (true) {
            Wire.queue('Y', "");
            Wire.Packet packet = Wire.receive();
            for (; packet.tag == 'K'; packet = Wire.receive()) {
                CLASSES.put(packet.name(), packet.body());
            }
            runOnce(packet.tag, packet.text().split("\0", -1));
        }
    }

    /** The request holds a seed and, for a run of main, a class and its arguments. */
    private static void runOnce(char tag, String[] request) {
        Hooks.reset(Long.parseLong(request[0]));
        Relay.begin();
        System.setIn(Relay.KEYBOARD);
        out = Screen.renew(out);
        err = Screen.renew(err);
        System.setOut(out);
        System.setErr(err);
        if (Locale.getDefault() != Locale.US) {
            Locale.setDefault(Locale.US);
        }
        if (!System.getProperties().equals(PROPERTIES)) {
            System.setProperties((Properties) PROPERTIES.clone());
        }
        TimeZone.setDefault(null);
        Thread.setDefaultUncaughtExceptionHandler(FLUSHER);
        if (!Thread.currentThread().getName().equals("main")) {
            Thread.currentThread().setName("main");
        }
        Background.mainIsOver = false;
        Thread.interrupted();
        try {
            if (tag == 'N') {
                Restart.forgetUses();
                Calls.serve(new Loader());
            } else if (tag == 'Q') {
                Oracle.serve(request[1]);
            } else {
                launch(request[1], Arrays.copyOfRange(request, 2, request.length));
            }
            Background.mainIsOver = true;
            for (Thread other = leftOver(false); other != null && !Relay.ended; other = leftOver(false)) {
                other.join(FLUSH_MILLIS);
            }
            Relay.end('X', "");
        } catch (Throwable thrown) {
            Relay.crash(thrown);
        }
        // A thread that lives on could disturb the next run, so that gets a new JVM.
        if (!endOtherThreads()) {
            Wire.flush();
            throw Wire.halt();
        }
    }

    /** False if one of them will not end. */
    private static boolean endOtherThreads() {
        Background.endTimers();
        for (Thread other = leftOver(true); other != null; other = leftOver(true)) {
            other.interrupt();
            try {
                other.join(FLUSH_MILLIS);
            } catch (InterruptedException interrupted) {
                return false;
            }
            if (other.isAlive()) {
                return false;
            }
        }
        return true;
    }

    /** The one that `java` would call: it may be inherited, is not private, and takes the arguments if it can. */
    private static Method mainOf(Class<?> type) throws NoSuchMethodException {
        for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                for (Method method : owner.getDeclaredMethods()) {
                    boolean fits = method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters);
                    if (fits && !Modifier.isPrivate(method.getModifiers())) {
                        return method;
                    }
                }
            }
            for (Method method : type.getMethods()) {
                if (method.isDefault() && method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters)) {
                    return method;
                }
            }
        }
        throw new NoSuchMethodException("main");
    }

    private static Class<?> initialise(String name) throws ReflectiveOperationException {
        if (restart != null) {
            return restart.run();
        }
        Restart.forgetUses();
        Class<?> type = Class.forName(name, true, new Loader());
        restart = Restart.of(type);
        return type;
    }

    static void launch(String name, String[] args) throws Throwable {
        try {
            Class<?> type = initialise(name);
            if (main == null || main.getDeclaringClass() != type) {
                main = mainOf(type);
                main.setAccessible(true);
            }
            Object[] arguments = main.getParameterCount() == 0 ? new Object[0] : new Object[] {args};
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
        int count = Thread.activeCount();
        if (count == OWN_THREADS && FLUSHER.isAlive()) {
            return null;
        }
        Thread[] threads = new Thread[count + 8];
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
