import java.io.*;

public class Sticks {
    enum Stage { SIZE, STARTER, USER, BOT, DONE }

    static int parse(String s) {
        try { return Integer.parseInt(s.trim()); }
        catch (NumberFormatException e) { return -99; }
    }

    static void draw(int n) {
        char[] bars = new char[n];
        java.util.Arrays.fill(bars, '|');
        System.out.println(bars);
    }

    public static void main(String[] args) throws IOException {
        BufferedReader stdin = new BufferedReader(new InputStreamReader(System.in));
        Stage stage = Stage.SIZE;
        int n = 0;
        while (stage != Stage.DONE) {
            if (stage == Stage.SIZE) {
                System.out.println("How many sticks (1-30)?");
                n = parse(stdin.readLine());
                if (1 <= n && n <= 30) stage = Stage.STARTER;
                else System.out.println("** size must be 1..30 **");
            } else if (stage == Stage.STARTER) {
                System.out.println("Who starts (Tea, Coffee)?");
                switch (stdin.readLine()) {
                    case "Tea": stage = Stage.USER; draw(n); break;
                    case "Coffee": stage = Stage.BOT; draw(n); break;
                    default: System.out.println("** unknown player **");
                }
            } else if (stage == Stage.USER) {
                System.out.println("Tea, how many do you take?");
                int k = parse(stdin.readLine());
                if (k < 1 || k > 3 || n - k < 0) {
                    System.out.println("** move not allowed **");
                } else if (k == n) {
                    System.out.println("Coffee wins!");
                    stage = Stage.DONE;
                } else {
                    n -= k;
                    draw(n);
                    stage = Stage.BOT;
                }
            } else if (n == 1) {
                // bot is stuck with the last one
                System.out.println("Coffee takes 1.");
                System.out.println("Tea wins!");
                stage = Stage.DONE;
            } else {
                int target = 1;
                while (target + 4 < n) target += 4;
                int k = n - target;
                if (k == 4) k = 2; // cant reach it
                System.out.println("Coffee takes " + k + ".");
                n -= k;
                draw(n);
                stage = Stage.USER;
            }
        }
    }
}
