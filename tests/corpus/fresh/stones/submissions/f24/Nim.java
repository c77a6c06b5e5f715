import java.util.Scanner;

public class Nim {
    static Scanner kbd = new Scanner(System.in);

    static boolean playGame() {
        String last = "nobody";
        System.out.print("Stones for pile 0? ");
        int pileZero = kbd.nextInt();
        System.out.print("Stones for pile 1? ");
        int pileOne = kbd.nextInt();
        System.out.println();

        while (pileZero > 0 || pileOne > 0) {
            System.out.println("Pile 0: " + pileZero);
            System.out.println("Pile 1: " + pileOne);
            System.out.print("Which pile? ");
            int pick = kbd.nextInt();
            System.out.print("How many stones? ");
            int num = kbd.nextInt();
            if (num < 1 || num > 3 || !(pick == 0 && num <= pileZero || pick == 1 && num <= pileOne)) {
                System.out.println("Sorry, that move doesn't work.\n");
                continue;
            }
            if (pick == 0) pileZero -= num;
            if (pick == 1) pileOne -= num;
            last = "user";
            System.out.println();

            // computer strategy
            if (pileZero >= 2) {
                System.out.println("I take 2 from pile 0\n");
                pileZero -= 2;
                last = "computer";
            } else if (pileZero == 1) {
                System.out.println("I take 1 from pile 0\n");
                pileZero -= 1;
                last = "computer";
            } else if (pileOne == 3) {
                System.out.println("I take 3 from pile 1\n");
                pileOne -= 3;
            } else if (pileOne >= 1) {
                System.out.println("I take 1 from pile 1\n");
                pileOne -= 1;
                last = "computer";
            }
        }
        return last.equals("computer");
    }

    public static void main(String[] args) {
        int computerGames = 0, userGames = 0;
        String again = "1";
        while (again.equals("1")) {
            if (playGame()) {
                System.out.println("I win!");
                computerGames++;
            } else {
                System.out.println("You win.");
                userGames++;
            }
            System.out.println("\nI've won " + computerGames + ", you've won " + userGames + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            again = kbd.next();
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
