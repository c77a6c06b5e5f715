import java.io.File;
import java.io.PrintStream;
import java.io.FileNotFoundException;
import java.util.*;

public class League {

	static class Entry {
		String team;
		int played, wins, draws, losses, scored, difference, points;
	}

	public static void main(String[] args) throws FileNotFoundException {
		if (args.length != 2) {
			System.out.println("Error! Run it like this: java League results.csv table.csv");
			return;
		}
		File file = new File(args[0]);
		if (!file.exists()) {
			System.out.println("Error! The results file is not there.");
			return;
		}
		Scanner s = new Scanner(file);
		s.nextLine();
		s.useDelimiter("[,\n]");
		TreeMap<String, Entry> entries = new TreeMap<>();
		int total = 0;
		while (s.hasNext()) {
			String[] who = { s.next(), s.next() };
			int[] goals = { s.nextInt(), s.nextInt() };
			total++;
			for (int i = 0; i < 2; i++) {
				entries.putIfAbsent(who[i], new Entry());
				Entry e = entries.get(who[i]);
				e.team = who[i];
				e.played++;
				e.scored += goals[i];
				e.difference += goals[i] - goals[1 - i];
				if (goals[i] > goals[1 - i]) { e.wins++; e.points += 3; }
				else if (goals[i] < goals[1 - i]) { e.losses++; }
				else { e.draws++; e.points++; }
			}
		}
		ArrayList<Entry> list = new ArrayList<>(entries.values());
		// sort by the least important thing first
		list.sort(Comparator.comparingInt(e -> -e.scored));
		list.sort(Comparator.comparingInt(e -> -e.difference));
		list.sort(Comparator.comparingInt(e -> -e.points));

		PrintStream ps = new PrintStream(args[1]);
		ps.println("pos,team,played,won,drawn,lost,diff,points");
		for (Entry e : list) {
			ps.println((list.indexOf(e) + 1) + "," + e.team + "," + e.played + "," + e.wins + "," + e.draws
					+ "," + e.losses + "," + e.difference + "," + e.points);
		}
		ps.close();
		System.out.print("Matches: " + total + ", teams: " + list.size());
		System.out.println(", leader: " + (list.size() > 0 ? list.get(0).team : "none"));
	}
}
