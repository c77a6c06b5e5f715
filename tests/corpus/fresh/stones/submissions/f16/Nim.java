import java.util.Scanner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

public class Nim {
    static Scanner in = new Scanner(System.in);

    // makes it feel like the computer is thinking
    static void suspense() {
        System.out.flush();
        try {
            TimeUnit.MILLISECONDS.sleep(80);
        } catch (InterruptedException ignored) {
        }
    }

    static int prompt(String text) {
        System.out.print(text);
        int value = in.nextInt();
        in.nextLine(); // eat the enter key
        return value;
    }

    static boolean playGame() {
        int[] size = new int[2];
        size[0] = prompt("Stones for pile 0? ");
        size[1] = prompt("Stones for pile 1? ");
        System.out.println();
        int total = size[0] + size[1];

        while (true) {
            System.out.println("Pile 0: " + size[0]);
            System.out.println("Pile 1: " + size[1]);
            int from = prompt("Which pile? ");
            int howMany = prompt("How many stones? ");
            while (from < 0 || from > 1 || howMany < 1 || howMany > 3 || size[from] < howMany) {
                System.out.print("Hmm, let me check that... ");
                suspense();
                System.out.println("no, that's illegal.");
                from = prompt("First number again: ");
                howMany = prompt("Second number again: ");
            }
            size[from] -= howMany;
            total -= howMany;
            System.out.println();
            if (total == 0) return false;

            from = ThreadLocalRandom.current().nextInt(size[0] > 0 ? 0 : 1, size[1] > 0 ? 2 : 1);
            howMany = ThreadLocalRandom.current().nextInt(1, Math.min(size[from], 3) + 1);
            System.out.print("I take ");
            suspense();
            System.out.println(howMany + " from pile " + from + "\n");
            size[from] -= howMany;
            total -= howMany;
            if (total == 0) return true;
        }
    }

    public static void main(String[] args) {
        int machine = 0, user = 0, replay = 1;
        while (replay == 1) {
            if (playGame()) {
                System.out.println("I win!");
                machine++;
            } else {
                System.out.println("You win.");
                user++;
            }
            System.out.println("\nI've won " + machine + ", you've won " + user + ".");
            replay = prompt("Play again (0=no, 1=yes)? ");
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
