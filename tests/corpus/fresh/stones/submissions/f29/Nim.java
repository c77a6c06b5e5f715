import java.util.Scanner;

public class Nim {
    static Scanner read = new Scanner(System.in);
    static int[] table = {0, 0};

    // print the table
    static void show() {
        System.out.println();
        System.out.println("Pile 0: " + table[0]);
        System.out.println("Pile 1: " + table[1]);
    }

    // does a move for either of us, true when it ends the game
    static boolean move(String who, int pile, int stones) {
        System.out.println("\n" + who + " take " + stones + " from pile " + pile);
        table[pile] -= stones;
        show();
        return table[0] < 1 && table[1] < 1;
    }

    // whole game
    static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        table[0] = read.nextInt();
        System.out.print("Stones for pile 1? ");
        table[1] = read.nextInt();
        show();
        while (true) {
            System.out.print("Which pile? ");
            int pile = read.nextInt();
            System.out.print("How many stones? ");
            int stones = read.nextInt();
            if (pile < 0 || pile > 1 || stones < 1 || stones > 3 || table[pile] - stones < 0)
                System.out.println("That's not a real move.");
            else if (move("You", pile, stones))
                return false;
            else if (move("I", table[1] > 0 ? 1 : 0, 1))
                return true;
        }
    }

    // start here
    public static void main(String[] args) {
        int laptop = 0, guest = 0, yes = 1;
        while (yes == 1) {
            if (playGame()) {
                laptop++;
                System.out.println("\nI win!");
            } else {
                guest++;
                System.out.println("\nYou win.");
            }
            System.out.println("\nI've won " + laptop + ", you've won " + guest + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            yes = read.nextInt();
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
