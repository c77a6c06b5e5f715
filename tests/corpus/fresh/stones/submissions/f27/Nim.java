import java.util.Scanner;

public class Nim {

    static Scanner myScanner = new Scanner(System.in);

    public static void main(String[] args) {
        // TODO Auto-generated method stub
        int cWins = 0;
        int pWins = 0;
        boolean play = true;
        while (play) {
            boolean cWon = playGame();
            cWins += cWon ? 1 : 0;
            pWins += cWon ? 0 : 1;
            System.out.println(cWon ? "I win!" : "You win.");
            System.out.println();
            System.out.println("I've won " + cWins + ", you've won " + pWins + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            if (myScanner.nextInt() == 0) {
                play = false;
            }
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }

    private static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        int stack0 = myScanner.nextInt();
        System.out.print("Stones for pile 1? ");
        int stack1 = myScanner.nextInt();
        System.out.println();
        while (stack0 + stack1 != 0) {
            System.out.println("Pile 0: " + stack0);
            System.out.println("Pile 1: " + stack1);
            int st, amt, limit;
            do {
                System.out.print("Which pile? ");
                st = myScanner.nextInt();
                System.out.print("How many stones? ");
                amt = myScanner.nextInt();
                limit = Math.min(3, st == 0 ? stack0 : st == 1 ? stack1 : 0);
                if (amt < 1 || amt > limit) {
                    System.out.println("Please make a legal move");
                }
            } while (amt < 1 || amt > limit);
            stack0 -= st == 0 ? amt : 0;
            stack1 -= st == 1 ? amt : 0;
            System.out.println();
            if (stack0 + stack1 == 0) {
                return false;
            }
            // even out the piles
            if (stack0 > stack1) {
                stack0--;
                System.out.println("I take 1 from pile 0\n");
            } else if (stack1 > stack0) {
                stack1--;
                System.out.println("I take 1 from pile 1\n");
            }
        }
        return true;
    }

}
