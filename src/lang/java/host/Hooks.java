package nimgrade;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** What rewrite.rs makes a submission call in place of chance, the clock and the JVM's exit. */
public final class Hooks {
    /** Loop turns between two reports that the program is busy. */
    private static final int SLICE = 1 << 16;
    /** Only the first reports carry a stack, which is slow to take. */
    private static final int SLICES_WITH_STACK = 4;
    private static final long REPORT_NANOS = 2_500_000_000L;
    private static final long DAY_MILLIS = 86_400_000;
    /** A run starts early enough to end on the same day. */
    private static final long LATEST_START_HOURS = 22;
    /** A program that looks at the clock more often than this waits for it, and draws no number from it. */
    private static final int SEEDED_LOOKS = 1000;
    /** As in lang/forks.rs. */
    private static final String REAL_PAUSES = System.getenv("NIMGRADE_REAL_PAUSES");

    private static int fuel;
    private static int slices;
    /** The program's clock, since midnight. */
    private static volatile long nanos;
    private static long firstNanos;
    /** The real time at which the run began, and the start of that day. */
    static long beganMillis;
    private static long midnight;
    private static long looks;
    private static long lastLook;
    private static volatile Long pausesAreRealUntil;
    /** Time that has passed since the last read: by looking at the clock, and by sleeping. */
    private static long spun;
    private static long slept;
    private static SplittableRandom chance;
    private static SplittableRandom jitter;

    /** Outside the host there is nobody to report to, and a longer pause than this is really made. */
    private static final long LONGEST_PAUSE_MILLIS = 100_000;
    /** Set only for a plain process, which makes one run. */
    private static final String PROCESS_SEED = System.getenv("NIMGRADE_SEED");
    private static final Thread MAIN = mainThread();

    static {
        if (PROCESS_SEED != null) {
            reset(Long.parseUnsignedLong(PROCESS_SEED));
        }
    }

    private Hooks() {}

    private static Thread mainThread() {
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        // Threads are listed in the order in which they were started.
        return Thread.enumerate(threads) > 0 && threads[0].getName().equals("main") ? threads[0] : Thread.currentThread();
    }

    static long now() {
        return nanos;
    }

    static void reset(long seed) {
        chance = new SplittableRandom(seed);
        Watched.object = null;
        Chance.reset(seed);
        jitter = chance.split();
        nanos = firstNanos = jitter.nextLong(TimeUnit.HOURS.toNanos(LATEST_START_HOURS));
        beganMillis = System.currentTimeMillis();
        midnight = beganMillis - beganMillis % DAY_MILLIS;
        refuel();
    }

    static void refuel() {
        fuel = SLICE;
        slices = 0;
        spun = 0;
        slept = 0;
    }

    /** Makes the next loop turn notice that the run is over. */
    static void drain() {
        fuel = 0;
    }

    /** Called at every turn of every loop. */
    public static void tick() {
        if (--fuel < 0) {
            fuel = SLICE;
            Relay.ask('B', ++slices <= SLICES_WITH_STACK ? Relay.frames(new Throwable()) : "");
        }
    }

    /** Called before the lab's watched field is read. */
    public static void using(Object object) {
        Watched.object = object;
    }

    public static boolean returned(boolean value) {
        if (!Relay.ended) {
            Wire.queue('R', value ? "1" : "0");
        }
        return value;
    }

    /** The same outside the host, where it travels in the output as a terminal control string. */
    public static boolean mark(boolean value) {
        System.err.print(value ? "\u001b_nimgrade1\u001b\\" : "\u001b_nimgrade0\u001b\\");
        return value;
    }

    public static void exit(int status) {
        if (Oracle.isServing) {
            throw new Oracle.Halt("ends");
        }
        // The grader reads the run's files now, before any finally block that a real exit would skip.
        boolean waits = !Relay.ended && Thread.currentThread().getName().equals("main");
        Relay.end('X', (status & 0xff) + (waits ? " waits" : ""));
        Wire.flush();
        if (waits) {
            Wire.receive();
        }
        throw new Relay.Ended();
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static Terminal console() {
        return Terminal.INSTANCE;
    }

    public static void sleep(long millis) throws InterruptedException {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        if (PROCESS_SEED != null && millis >= LONGEST_PAUSE_MILLIS) {
            Thread.sleep(millis);
        }
        long length = TimeUnit.MILLISECONDS.toNanos(Math.min(millis, Integer.MAX_VALUE));
        long made = reallyPause(length);
        pass(0, Thread.currentThread() == MAIN ? length : Background.pause(MAIN, length - made));
    }

    /** Gives the nanoseconds that it has waited. Like any pause, it throws if the thread has been interrupted. */
    private static long reallyPause(long length) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException("sleep interrupted");
        }
        if (REAL_PAUSES == null) {
            return 0;
        }
        if (pausesAreRealUntil == null) {
            pausesAreRealUntil = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Long.parseLong(REAL_PAUSES));
        }
        long made = Math.max(0, Math.min(length, pausesAreRealUntil - System.nanoTime()));
        TimeUnit.NANOSECONDS.sleep(made);
        return made;
    }

    /** Reports every few seconds, since waiting out a far deadline is a hang even when it is free. */
    private static void pass(long spinning, long sleeping) {
        long before = (spun + slept) / REPORT_NANOS;
        nanos += spinning + sleeping;
        lastLook = sleeping > 0 && REAL_PAUSES != null ? System.nanoTime() : lastLook;
        spun += spinning;
        slept += sleeping;
        if (PROCESS_SEED == null && (spun + slept) / REPORT_NANOS > before) {
            Relay.ask('T', spun / 1_000_000 + "\n" + slept / 1_000_000 + "\n" + Relay.frames(new Throwable()));
        }
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        sleep(millis);
    }

    public static void sleep(Duration duration) throws InterruptedException {
        sleep(Math.max(0, duration.toMillis()));
    }

    public static void sleep(TimeUnit unit, long time) throws InterruptedException {
        sleep(Math.max(0, unit.toMillis(time)));
    }

    /** Steps are uneven, or `now % 2` could be the same at every turn of a loop. */
    public static long nanoTime() {
        long step = jitter.nextInt(2_000_000);
        if (REAL_PAUSES != null) {
            // In a plain process, to wait for the clock takes as long as it does at home.
            long look = System.nanoTime();
            step = ++looks > SEEDED_LOOKS ? look - lastLook : step;
            lastLook = look;
        }
        pass(step, 0);
        return nanos;
    }

    public static long currentTimeMillis() {
        return midnight + nanoTime() / 1_000_000;
    }

    static long nanosSinceStart() {
        return nanoTime() - firstNanos;
    }

    /** A seed that was taken from the clock then follows the run's own, on every day. */
    public static long withoutDate(long seed) {
        boolean isFromClock = seed >= midnight && seed < midnight + 2 * DAY_MILLIS;
        return isFromClock ? seed - midnight + firstNanos : seed;
    }

    public static long seed() {
        return chance.nextLong();
    }

    public static double random() {
        return Chance.share(chance.nextDouble());
    }

    public static Random generator() {
        return new Random(seed());
    }

    public static Random generator(String algorithm) {
        return generator();
    }

    public static UUID randomUUID() {
        return new UUID(seed(), seed());
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, generator());
    }
}
