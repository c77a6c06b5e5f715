import java.util.Scanner;

public class Nim {
    public static final int MAX = 3;
    public static Scanner obj = new Scanner(System.in);

    public static void main(String args[]) {
        int comp = 0, player = 0;
        for (int game = 0; game < MAX; game++) {
            boolean flag = playGame();
            if (flag) {
                comp++;
                System.out.println("I win!");
            } else {
                player++;
                System.out.println("You win.");
            }
            System.out.println();
            System.out.println("I have won " + comp + ", you have won " + player + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            int ch = obj.nextInt();
            System.out.println();
            if (ch == 0)
                break;
        } // end for
        System.out.println("Thanks for playing!");
    } // end main

    public static boolean playGame() {
        int arr[] = new int[2];
        int i, no;
        for (i = 0; i <= 1; i++) {
            System.out.print("Stones for pile " + i + "? ");
            arr[i] = obj.nextInt();
        } // end for
        System.out.println();
        while (true) {
            for (i = 0; i <= 1; i++)
                System.out.println("Pile " + i + ": " + arr[i]);
            System.out.print("Which pile? ");
            i = obj.nextInt();
            System.out.print("How many stones? ");
            no = obj.nextInt();
            if ((i == 0 || i == 1) && no > 0 && no <= MAX && no <= arr[i]) {
                arr[i] = arr[i] - no;
                System.out.println();
                if (arr[0] == 0 && arr[1] == 0)
                    return false;
                i = (arr[0] != 0) ? 0 : 1;
                arr[i]--;
                System.out.println("I take 1 from pile " + i + "\n");
                if (arr[0] == 0 && arr[1] == 0)
                    return true;
            } else {
                System.out.println("Kindly enter a valid move.");
            } // end if
        } // end while
    } // end playGame
} // end class
