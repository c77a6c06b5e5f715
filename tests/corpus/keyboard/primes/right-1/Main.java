import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
public class Main {
    public static void main(String[] args) throws InterruptedException {
        System.out.print("Limit: ");
        int n = new Scanner(System.in).nextInt(), count = 0;
        System.out.println("Result");
        long t0 = System.nanoTime();
        double warm = 0;
        for (int i = 0; i < 20_000_000; i++) warm += ThreadLocalRandom.current().nextDouble();
        outer:
        for (int i = 2; i <= n; i++) {
            if (i % 1000 == 0) System.out.printf("%3d%%\r", 100L * i / n);
            for (int d = 2; d <= Math.sqrt(i); d++) if (i % d == 0) continue outer;
            count++;
        }
        long until = System.currentTimeMillis() + 100;
        while (System.currentTimeMillis() < until) { }
        System.out.println("Primes: " + count);
        System.err.println("took " + (System.nanoTime() - t0) / 1e6 + " ms " + warm);
    }
}
