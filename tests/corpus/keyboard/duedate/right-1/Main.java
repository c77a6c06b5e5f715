import java.text.SimpleDateFormat;
import java.time.*;
import java.util.*;
public class Main {
    public static void main(String[] args) {
        System.out.print("Days: ");
        int n = new Scanner(System.in).nextInt();
        LocalDate d = Year.now().atMonthDay(MonthDay.now(Clock.systemDefaultZone()));
        if (!d.equals(new java.sql.Date(System.currentTimeMillis()).toLocalDate())) System.out.println("clock?");
        System.out.printf("Today: %tF%n", new Date());
        Calendar c = new GregorianCalendar();
        c.add(Calendar.DATE, n);
        System.out.println("Due: " + new SimpleDateFormat("yyyy-MM-dd").format(c.getTime()));
    }
}
