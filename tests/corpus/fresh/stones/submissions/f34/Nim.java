import java.util.Scanner;

public class Nim {
    static Scanner scan = new Scanner(System.in);
    static int[] bag = new int[2];

    // puts stones on a pile (negative takes them off)
    static void add(int index, int amount) {
        bag[index] += amount;
    }

    static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        add(0, scan.nextInt());
        System.out.print("Stones for pile 1? ");
        add(1, scan.nextInt());

        while (true) {
            System.out.println();
            System.out.println("Pile 0: " + bag[0]);
            System.out.println("Pile 1: " + bag[1]);
            System.out.print("Which pile? ");
            int index = scan.nextInt();
            System.out.print("How many stones? ");
            int amount = scan.nextInt();
            if (index != 0 && index != 1) {
                System.out.println("Pile " + index + " isn't a pile.");
            } else if (amount < 1 || amount > 3 || amount > bag[index]) {
                System.out.println("Can't remove " + amount + ".");
            } else {
                add(index, -amount);
                System.out.println();
                if (bag[0] + bag[1] == 0) return false;
                index = bag[0] > 0 ? 0 : 1;
                System.out.println("I take 1 from pile " + index);
                if (bag[0] + bag[1] == 1) { // that was the last one
                    System.out.println();
                    return true;
                }
                add(index, -1);
            }
        }
    }

    public static void main(String[] args) {
        int scoreA = 0;
        int scoreB = 0;
        int option;
        do {
            String message = "You win.";
            if (playGame()) {
                message = "I win!";
                scoreA++;
            } else scoreB++;
            System.out.println(message + "\n\nI've won " + scoreA + ", you've won " + scoreB + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            option = scan.nextInt();
            System.out.println();
        } while (option == 1);
        System.out.println("Thanks for playing!");
    }
}
