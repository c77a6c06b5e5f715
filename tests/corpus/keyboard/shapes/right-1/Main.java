import java.awt.Dimension;
import java.io.*;
import java.util.*;
public class Main {
    public static void main(String[] args) throws IOException {
        Properties p = new Properties();
        try (Reader r = new FileReader("box.properties")) { p.load(r); }
        Scanner s = new Scanner(System.in).useDelimiter("\\R");
        Dimension d = new Dimension();
        System.out.print("Width: "); d.width = s.nextInt();
        System.out.print("Height: "); d.height = s.nextInt();
        System.out.println("Box:");
        char[] row = String.join(" ", Collections.nCopies(d.width, p.getProperty("brick"))).toCharArray();
        for (int i = 0; i < d.height; i++) System.out.println(row);
        System.out.writeBytes(("Area: " + d.width * d.height).getBytes());
        System.out.write('\n');
    }
}
