import java.util.Random;
import java.util.Scanner;

public class Nim {
    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        Random gen = new Random();
        int[] heap = new int[2];
        int cpuScore = 0, humanScore = 0;
        boolean humanTurn = true;
        int again;

        do {
            for (int i = 0; i < 2; i++) {
                System.out.print("Stones for pile " + i + "? ");
                heap[i] = kb.nextInt();
            }

            while (heap[0] + heap[1] > 0) {
                int p, k;
                if (humanTurn) {
                    System.out.println("\nPile 0: " + heap[0]);
                    System.out.println("Pile 1: " + heap[1]);
                    boolean legal;
                    do {
                        System.out.print("Which pile? ");
                        p = kb.nextInt();
                        System.out.print("How many stones? ");
                        k = kb.nextInt();
                        legal = (p == 0 || p == 1) && k >= 1 && k <= 3 && k <= heap[p];
                        if (!legal) System.out.println("Error: illegal move.");
                    } while (!legal);
                } else {
                    p = gen.nextInt(2);
                    if (heap[p] == 0) p = 1 - p;
                    k = gen.nextInt(Math.min(3, heap[p])) + 1;
                    System.out.println("\nI take " + k + " from pile " + p);
                }
                heap[p] -= k;
                humanTurn = !humanTurn;
            }

            // whoever would go next has lost
            if (humanTurn) {
                System.out.println("\nI win!");
                cpuScore++;
            } else {
                System.out.println("\nYou win.");
                humanScore++;
            }
            System.out.println("\nI've won " + cpuScore + ", you've won " + humanScore + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            again = kb.nextInt();
            System.out.println();
        } while (again == 1);
        System.out.println("Thanks for playing!");
    }
}
