import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Noughts {
    public static void main(String[] args) throws IOException {
        BufferedReader r = new BufferedReader(new InputStreamReader(System.in));
        String[] a = {".", ".", ".", ".", ".", ".", ".", ".", "."};
        int filled = 0;
        String w = "";
        System.out.println("You are X and I am O.");
        grid(a);
        while (w.equals("") && filled < 9) {
            System.out.print("Your cell: ");
            String t = r.readLine();
            int x = t.charAt(0) - '1';
            if (t.length() != 1 || x < 0 || x > 8) {
                System.out.println("Must be one digit, 1 to 9");
            } else if (!a[x].equals(".")) {
                System.out.println("Occupied");
            } else {
                a[x] = "X";
                filled++;
                w = whoWon(a);
                if (w.equals("") && filled < 9) {
                    int o = 8;
                    while (!a[o].equals(".")) o--;
                    if (a[4].equals(".")) o = 4; // middle is best
                    a[o] = "O";
                    filled++;
                    System.out.println("I take cell " + o + ".");
                    w = whoWon(a);
                }
                grid(a);
            }
        }
        switch (w) {
            case "X" -> System.out.println("You win!");
            case "O" -> System.out.println("You lose!");
            default -> System.out.println("It is a draw.");
        }
    }

    public static String whoWon(String[] a) {
        int[] first = {0, 3, 6, 0, 1, 2, 0, 2};
        int[] last  = {2, 5, 8, 6, 7, 8, 8, 6};
        for (int i = 0; i < 8; i++) {
            String mid = a[(first[i] + last[i]) / 2];
            if (!mid.equals(".") && mid.equals(a[first[i]]) && mid.equals(a[last[i]]))
                return mid;
        }
        return "";
    }

    public static void grid(String[] a) {
        System.out.println(a[0]+" | "+a[1]+" | "+a[2]+"\n---------\n"+a[3]+" | "+a[4]+" | "+a[5]+"\n---------\n"+a[6]+" | "+a[7]+" | "+a[8]);
    }
}
