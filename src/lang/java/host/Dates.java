package nimgrade;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Calendar;

/** The clock of a program that deals in dates. It starts at the real time, so it agrees with all that is not hooked. */
public final class Dates {
    private Dates() {}

    public static long currentTimeMillis() {
        return instant().toEpochMilli();
    }

    public static Instant instant() {
        return Instant.ofEpochMilli(Hooks.beganMillis).plusNanos(Hooks.nanosSinceStart());
    }

    public static LocalDateTime localDateTime() {
        return LocalDateTime.ofInstant(instant(), ZoneId.systemDefault());
    }

    public static LocalTime localTime() {
        return localDateTime().toLocalTime();
    }

    public static Calendar calendar() {
        Calendar calendar = Calendar.getInstance();
        calendar.setTimeInMillis(currentTimeMillis());
        return calendar;
    }
}
