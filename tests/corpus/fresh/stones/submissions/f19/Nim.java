import java.util.Scanner;

public class Nim {
    static Scanner input = new Scanner(System.in);
    static int myWins, yourWins;

    public static void main(String[] args) {
        if (playGame()) {
            myWins++;
            System.out.println("I win!");
        }
        else {
            yourWins++;
            System.out.println("You win.");
        }
        System.out.println();
        System.out.println("I've won " + myWins + ", you've won " + yourWins + ".");
        System.out.print("Play again (0=no, 1=yes)? ");
        int a = input.nextInt();
        System.out.println();
        if (a == 1) main(args);
        else System.out.println("Thanks for playing!");
    }

    static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        int top = input.nextInt();
        System.out.print("Stones for pile 1? ");
        int bottom = input.nextInt();
        System.out.println();
        while (true) {
            System.out.println("Pile 0: " + top);
            System.out.println("Pile 1: " + bottom);
            int pile = -1, take = 0;
            // take goes back to 0 when something is wrong
            while (take == 0) {
                System.out.print("Which pile? ");
                pile = input.nextInt();
                System.out.print("How many stones? ");
                take = input.nextInt();
                String oops = null;
                if (pile != 0 && pile != 1) oops = "No such pile.";
                else if (take < 0) oops = "You can't put stones back.";
                else if (take > 3) oops = "Three at most.";
                else if (pile == 0 && take > top || pile == 1 && take > bottom) oops = "Not enough stones.";
                if (oops != null) {
                    System.out.println(oops);
                    take = 0;
                }
            }
            if (pile == 0) top -= take;
            else bottom -= take;
            System.out.println();
            if (top == 0 && bottom == 0) return false;
            System.out.println("I take 1 from pile " + (bottom > 0 ? 1 : 0));
            if (bottom > 0) bottom--;
            else top--;
            System.out.println();
            if (top == 0 && bottom == 0) return true;
        }
    }
}
