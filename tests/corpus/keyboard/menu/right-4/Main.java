import java.io.*;
public class Main {
    int n;
    Main() throws IOException {
        BufferedWriter w = new BufferedWriter(new OutputStreamWriter(System.out));
        LineNumberReader r = new LineNumberReader(new InputStreamReader(System.in));
        w.write("1) Add  2) Show  0) Quit"); w.newLine();
        while (true) {
            w.write("Choice: "); w.flush();
            String c = r.readLine();
            if (c == null || c.intern() == "0") break;
            if (c.equals("1")) n++;
            w.write(c.equals("1") ? "Added\n" : c.equals("2") ? "Counter: " + n + "\n" : "Unknown option\n");
        }
        w.write("Bye\n"); w.close(); r.close();
    }
    public static void main(String[] args) throws Exception {
        try { new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor(); }
        catch (IOException e) { /* not Windows */ }
        new Main();
    }
}
