import java.util.*;
import java.util.concurrent.TimeUnit;
public class Main {
    private static int n;
    public static void main(String[] args) throws Exception {
        System.out.println("Loading...");
        TimeUnit.MILLISECONDS.sleep(300);
        System.out.print("\033[H\033[2J");
        System.out.println("1) Add  2) Show  0) Quit");
        Map<String, Runnable> m = Map.of("1", () -> { n++; System.out.println("Added"); },
            "2", () -> System.out.println("Counter: " + n), "0", () -> { throw new NoSuchElementException(); });
        Scanner s = new Scanner(System.in);
        try {
            while (true) {
                System.out.print("Choice: ");
                m.getOrDefault(s.nextLine(), () -> System.out.println("Unknown option")).run();
            }
        } catch (NoSuchElementException e) { System.out.println("Bye"); }
    }
}
