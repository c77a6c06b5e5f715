import java.io.Console;
import java.util.Scanner;

public class Nim {
    static Console terminal = System.console();
    static Scanner backup = terminal == null ? new Scanner(System.in) : null;

    // console is null in my IDE so I need both
    static int fetch(String prompt) {
        if (terminal != null) {
            return Integer.parseInt(terminal.readLine("%s", prompt).trim());
        }
        System.out.print(prompt);
        return backup.nextInt();
    }

    // each o is one stone
    static boolean playGame() {
        String[] row = new String[2];
        row[0] = "o".repeat(fetch("Stones for pile 0? "));
        row[1] = "o".repeat(fetch("Stones for pile 1? "));
        System.out.println();
        while (true) {
            System.out.println("Pile 0: " + row[0].length());
            System.out.println("Pile 1: " + row[1].length());
            int r = fetch("Which pile? ");
            int cut = fetch("How many stones? ");
            while (r < 0 || r > 1 || cut < 1 || cut > 3 || cut > row[r].length()) {
                System.out.println("That's illegal. A good turn looks like this:");
                System.out.println("    Which pile? " + (row[0].isEmpty() ? 1 : 0));
                System.out.println("    How many stones? 1");
                System.out.println("Now you try.");
                r = fetch("Which pile? ");
                cut = fetch("How many stones? ");
            }
            row[r] = row[r].substring(cut);
            System.out.println();
            if ((row[0] + row[1]).isEmpty()) return false;

            r = row[1].isEmpty() ? 0 : 1;
            cut = 1 + new Object().hashCode() % Math.min(3, row[r].length());
            row[r] = row[r].substring(cut);
            System.out.println("I take " + cut + " from pile " + r);
            System.out.println();
            if ((row[0] + row[1]).isEmpty()) return true;
        }
    }

    public static void main(String[] args) {
        String myMarks = "", yourMarks = "";
        int repeat = 1;
        while (repeat == 1) {
            if (playGame()) {
                myMarks += "|";
                System.out.println("I win!");
            } else {
                yourMarks += "|";
                System.out.println("You win.");
            }
            System.out.println();
            System.out.println("I've won " + myMarks.length() + ", you've won " + yourMarks.length() + ".");
            repeat = fetch("Play again (0=no, 1=yes)? ");
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
