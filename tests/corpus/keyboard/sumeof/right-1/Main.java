import java.io.*;
public class Main {
    static long sum;
    static int count;
    static { System.out.println("Enter numbers:"); }
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            System.out.println("Count: " + count);
            System.out.println("Sum: " + sum);
        }));
        StreamTokenizer t = new StreamTokenizer(new InputStreamReader(System.in));
        while (t.nextToken() != StreamTokenizer.TT_EOF) {
            sum += (long) t.nval;
            count++;
        }
        System.exit(0);
    }
}
