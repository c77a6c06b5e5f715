import java.io.*;
import java.util.*;

public class League {
    // 0 played 1 won 2 drawn 3 lost 4 diff 5 points 6 goals
    static HashMap<String, int[]> map = new HashMap<>();

    static void update(String team, int f, int a) {
        if (!map.containsKey(team)) map.put(team, new int[7]);
        int[] s = map.get(team);
        s[0]++;
        s[f > a ? 1 : f == a ? 2 : 3]++;
        s[4] += f - a;
        s[5] = s[1] * 3 + s[2];
        s[6] += f;
    }

    public static void main(String[] args) throws IOException {
        if (args.length != 2 || !new File(args[0]).exists()) {
            System.err.println("Give an existing results file and a table file.");
            System.exit(1);
        }
        BufferedReader reader = new BufferedReader(new FileReader(args[0]));
        String line = reader.readLine();
        int matches = 0;
        while ((line = reader.readLine()) != null) {
            String[] bits = line.split(",");
            int g1 = Integer.valueOf(bits[2]), g2 = Integer.valueOf(bits[3]);
            update(bits[0], g1, g2);
            update(bits[1], g2, g1);
            matches++;
        }
        reader.close();

        List<String> keys = new ArrayList<>(map.keySet());
        keys.sort((x, y) -> {
            for (int col : new int[] {5, 4, 6}) {
                if (map.get(x)[col] != map.get(y)[col]) return map.get(y)[col] - map.get(x)[col];
            }
            return x.compareTo(y);
        });

        FileWriter fw = new FileWriter(args[1], true);
        fw.write("pos,team,played,won,drawn,lost,diff,points\n");
        for (int i = 0; i < keys.size(); i++) {
            fw.write((i + 1) + "," + keys.get(i));
            for (int j = 0; j < 6; j++) fw.write("," + map.get(keys.get(i))[j]);
            fw.write("\n");
        }
        fw.close();
        String first = "none";
        if (!keys.isEmpty()) first = keys.get(0);
        System.out.println("Matches: " + matches + ", teams: " + keys.size() + ", leader: " + first);
    }
}
