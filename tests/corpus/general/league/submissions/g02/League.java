import java.io.*;
import java.util.*;

class Team implements Comparable<Team> {
    String name;
    int won, drawn, lost, gf, ga;

    Team(String n) { name = n; }

    void addResult(int us, int them) {
        gf += us;
        ga += them;
        if (us > them) won++;
        else if (us == them) drawn++;
        else lost++;
    }
    int pts() { return 3 * won + drawn; }

    public int compareTo(Team o) {
        if (pts() != o.pts()) return o.pts() - pts();
        if (gf - ga != o.gf - o.ga) return (o.gf - o.ga) - (gf - ga);
        if (gf != o.gf) return o.gf - gf;
        return name.compareTo(o.name);
    }
    public String toString() {
        return name + "," + (won + drawn + lost) + "," + won + "," + drawn + "," + lost + "," + (gf - ga) + "," + pts();
    }
}

public class League {
    static ArrayList<Team> teams = new ArrayList<>();

    static Team find(String n) {
        for (Team t : teams)
            if (t.name.equals(n)) return t;
        teams.add(new Team(n));
        return teams.get(teams.size() - 1);
    }

    public static void main(String[] args) {
        if (args.length != 2) {
            System.out.println("I need two file names.");
            System.exit(1);
        }
        try {
            Scanner in = new Scanner(new File(args[0]));
            in.nextLine(); // header
            int m = 0;
            while (in.hasNextLine()) {
                String[] p = in.nextLine().split(",");
                find(p[0]).addResult(Integer.parseInt(p[2]), Integer.parseInt(p[3]));
                find(p[1]).addResult(Integer.parseInt(p[3]), Integer.parseInt(p[2]));
                m++;
            }
            Collections.sort(teams);
            PrintWriter out = new PrintWriter(args[1]);
            out.println("pos,team,played,won,drawn,lost,diff,points");
            int pos = 1;
            for (Team t : teams) out.println(pos++ + "," + t);
            out.close();
            System.out.println("Matches: " + m + ", teams: " + teams.size() + ", leader: " + (m == 0 ? "none" : teams.get(0).name));
        } catch (FileNotFoundException e) {
            System.out.println("File not found: " + args[0]);
            System.exit(2);
        }
    }
}
