import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        System.out.print("Seed: ");
        Twister t = new Twister(s.nextInt());
        System.out.print("Rolls: ");
        List<Integer> r = new ArrayList<>();
        StringJoiner j = new StringJoiner(" ", "Rolled: ", "");
        for (int n = s.nextInt(); r.size() < n; ) {
            int v = (t.next() >>> 29) + 1;
            if (v <= 6) { r.add(v); j.add("" + v); }
        }
        Collections.shuffle(r);
        System.out.println(j + "\nTotal: " + r.parallelStream().mapToInt(x -> x).sum());
    }
}
