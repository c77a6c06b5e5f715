import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Nim {
    static BufferedReader br = new BufferedReader(new InputStreamReader(System.in));

    static int line(String p) throws IOException {
        System.out.print(p);
        return Integer.parseInt(br.readLine().trim());
    }

    static boolean playGame() throws IOException {
        int[] st = {line("Enter stones for pile 0: "), line("Enter stones for pile 1: ")};
        boolean cpuLast = false;
        while (st[0] + st[1] > 0) {
            System.out.println("\nPile 0 = " + st[0] + "\nPile 1 = " + st[1]);
            int p = line("Which pile do you want? ");
            while (p != 0 && p != 1) {
                System.out.println("There is no pile " + p);
                p = line("Which pile do you want? ");
            }
            int n = line("How many stones do you want? ");
            while (n < 1 || n > 3 || n > st[p]) {
                System.out.println("You can't have " + n);
                n = line("How many stones do you want? ");
            }
            st[p] -= n;
            cpuLast = false;
            if (st[0] + st[1] > 0) {
                p = st[0] > 0 ? 0 : 1;
                st[p]--;
                System.out.println("\nI took 1 stone from pile " + p);
                cpuLast = true;
            }
        }
        return cpuLast;
    }

    public static void main(String[] args) throws IOException {
        int cpu = 0, you = 0;
        do {
            if (playGame()) {
                cpu++;
                System.out.println("\nI win!");
            } else {
                you++;
                System.out.println("\nYou win.");
            }
            System.out.println("\nI've won " + cpu + ", you've won " + you + ".");
        } while (line("Play again (0=no, 1=yes)? ") == 1);
        System.out.println("Thanks for playing!");
    }
}
