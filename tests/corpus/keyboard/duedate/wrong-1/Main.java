import java.time.*;
import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner k = new Scanner(System.in);
        System.out.print("Days: ");
        int n = k.nextInt();
        System.out.println("Today: " + ZonedDateTime.now().toLocalDate());
        Instant due = Instant.now().plusMillis(n * 24 * 60 * 60 * 1000);
        System.out.println("Due: " + LocalDate.ofInstant(due, ZoneId.systemDefault()));
    }
}
