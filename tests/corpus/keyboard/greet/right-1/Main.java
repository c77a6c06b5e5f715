import java.io.*;
import java.util.*;
public class Main {
    static Scanner spare = new Scanner(System.in);
    static BufferedReader br = new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in)));
    static String ask(String p) throws IOException {
        Console c = System.console();
        if (c != null) return c.readLine(p);
        System.out.print(p);
        return br.readLine();
    }
    public static void main(String... a) throws IOException {
        String n = ask("Name: ").strip();
        int age = new Scanner(ask("Age: ")).nextInt();
        spare.close();
        PrintWriter w = new PrintWriter(new FileOutputStream(FileDescriptor.out));
        w.printf("Hello, %s!%n", n.isEmpty() ? "stranger" : n);
        w.println("Next year you will be " + ++age + ".");
        w.close();
    }
}
