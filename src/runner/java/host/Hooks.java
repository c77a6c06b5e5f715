package nimgrade;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Calendar;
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
    private static final long EPOCH_MILLIS = 1_700_000_000_000L;

    private static int fuel;
    private static int slices;
    private static long nanos;
    /** Time that has passed since the last read: by looking at the clock, and by sleeping. */
    private static long spun;
    private static long slept;
    private static SplittableRandom chance;
    private static SplittableRandom jitter;

    private Hooks() {}

    static void reset(long seed) {
        chance = new SplittableRandom(seed);
        jitter = chance.split();
        nanos = jitter.nextLong(TimeUnit.DAYS.toNanos(300));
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
        Relay.end('X', "");
        Wire.flush();
        throw new Relay.Ended();
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static Terminal console() {
        return Terminal.INSTANCE;
    }

    public static void sleep(long millis) {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        pass(0, TimeUnit.MILLISECONDS.toNanos(Math.min(millis, Integer.MAX_VALUE)));
    }

    /** Reports every few seconds, since waiting out a far deadline is a hang even when it is free. */
    private static void pass(long spinning, long sleeping) {
        long before = (spun + slept) / REPORT_NANOS;
        nanos += spinning + sleeping;
        spun += spinning;
        slept += sleeping;
        if ((spun + slept) / REPORT_NANOS > before) {
            Relay.ask('T', spun / 1_000_000 + "\n" + slept / 1_000_000 + "\n" + Relay.frames(new Throwable()));
        }
    }

    public static void sleep(long millis, int nanos) {
        sleep(millis);
    }

    public static void sleep(Duration duration) {
        sleep(Math.max(0, duration.toMillis()));
    }

    public static void sleep(TimeUnit unit, long time) {
        sleep(Math.max(0, unit.toMillis(time)));
    }

    /** Steps are uneven, or `now % 2` could be the same at every turn of a loop. */
    public static long nanoTime() {
        pass(jitter.nextInt(2_000_000), 0);
        return nanos;
    }

    public static long currentTimeMillis() {
        return EPOCH_MILLIS + nanoTime() / 1_000_000;
    }

    public static Instant instant() {
        return Instant.ofEpochMilli(EPOCH_MILLIS).plusNanos(nanoTime());
    }

    public static LocalDateTime localDateTime() {
        return LocalDateTime.ofInstant(instant(), ZoneOffset.UTC);
    }

    public static LocalTime localTime() {
        return localDateTime().toLocalTime();
    }

    public static Calendar calendar() {
        Calendar calendar = Calendar.getInstance();
        calendar.setTimeInMillis(currentTimeMillis());
        return calendar;
    }

    public static long seed() {
        return chance.nextLong();
    }

    public static double random() {
        return chance.nextDouble();
    }

    public static Random generator() {
        return new Random(seed());
    }

    public static UUID randomUUID() {
        return new UUID(seed(), seed());
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, generator());
    }
}
