import java.util.ArrayList;
import java.util.Scanner;

public class Guess {

    static int readGuess(Scanner sc) {
        System.out.print("Your guess: ");
        int x = sc.nextInt();
        while (x < 1 || x > 100) {
            System.out.println("Not a valid number, go again.");
            System.out.print("Your guess: ");
            x = sc.nextInt();
        }
        return x;
    }

    static int smallest(ArrayList<Integer> list) {
        int small = list.get(0);
        for (int i = 1; i < list.size(); i++) {
            if (list.get(i) < list.get(i - 1)) {
                small = list.get(i);
            }
        }
        return small;
    }

    public static void main(String[] args) {
        // TODO Auto-generated method stub
        Scanner sc = new Scanner(System.in);
        ArrayList<Integer> results = new ArrayList<>();
        int total = 0;
        String ans;
        do {
            int pick = (int) (Math.random() * 100 + 1);
            System.out.println("I have picked a number from 1 to 100.");
            int k = 1;
            for (int x = readGuess(sc); x != pick; x = readGuess(sc)) {
                if (x > pick) System.out.println("Go lower.");
                else System.out.println("Go higher.");
                k++;
            }
            System.out.printf("You found it in %d %s!%n", k, k > 1 ? "tries" : "try");
            results.add(k);
            total += k;
            System.out.print("Another game? ");
            ans = sc.next();
            System.out.println();
        } while (ans.startsWith("y") || ans.startsWith("Y"));
        System.out.printf("Games played: %d%nTotal tries: %d%n", results.size(), total);
        System.out.printf("Mean tries: %.1f%n", 1.0 * total / results.size());
        System.out.printf("Best game: %d%n", smallest(results));
    }
}
