import java.io.*;
import java.util.ArrayList;
import java.util.concurrent.ThreadLocalRandom;

class Round {
    private int secret = ThreadLocalRandom.current().nextInt(1, 101);
    int used = 0;
    boolean done = false;

    String respond(int g) {
        if (!(g >= 1 && g <= 100))
            return "Oops, that one does not count.";
        used++;
        switch (Integer.signum(g - secret)) {
            case 1: return "Go lower.";
            case -1: return "Go higher.";
        }
        done = true;
        return "You found it in " + used + " tr" + (used == 1 ? "y" : "ies") + "!";
    }
}

public class Guess {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        ArrayList<Round> rounds = new ArrayList<Round>();
        String line = "y";
        while (line.matches("[yY].*")) {
            Round r = new Round();
            rounds.add(r);
            System.out.println("I have picked a number from 1 to 100.");
            while (!r.done) {
                System.out.print("Your guess: ");
                System.out.println(r.respond(Integer.parseInt(br.readLine().trim())));
            }
            System.out.print("Another game? ");
            line = br.readLine().trim();
            System.out.println();
        }
        int sum = 0;
        Round top = rounds.get(0);
        for (Round r : rounds) {
            sum += r.used;
            if (r.used < top.used) top = r;
        }
        System.out.println("Games played: " + rounds.size());
        System.out.println("Total tries: " + sum);
        System.out.println("Mean tries: " + Math.round(sum * 10.0 / rounds.size()) / 10.0);
        System.out.println("Best game: " + top.used);
    }
}
