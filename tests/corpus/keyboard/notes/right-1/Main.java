import java.io.*;
import java.nio.file.*;
import java.util.*;
public class Main {
    static class Note implements Serializable { String t; Note(String s) { t = s; } }
    public static void main(String[] args) throws Exception {
        System.out.println("Notes (blank line ends):");
        new File("store").mkdir();
        ArrayList<Note> v = new ArrayList<>();
        new BufferedReader(new InputStreamReader(System.in)).lines().takeWhile(s -> !s.isEmpty()).forEach(s -> v.add(new Note(s)));
        try (var o = new ObjectOutputStream(new FileOutputStream("store/n.ser"))) { o.writeObject(v); }
        Files.copy(Path.of("store", "n.ser"), Paths.get("n.bak"));
        File f = new File(System.getProperty("user.dir"), "n.dat");
        new File("n.bak").renameTo(f);
        f.deleteOnExit();
        int i = 0;
        try (var o = new ObjectInputStream(new FileInputStream(f))) {
            for (Object n : (List<?>) o.readObject()) System.out.println(++i + ". " + ((Note) n).t);
        }
        System.out.println("Saved " + i);
    }
}
