import java.util.Scanner;

public class Nim {
    static final Scanner IN = new Scanner(System.in);

    // prompt and read
    static int prompt(String text) {
        System.out.print(text);
        return IN.nextInt();
    }

    // the human moves, then hands over to the computer
    static boolean humanTurn(int zero, int one) {
        int pile = prompt("Which pile? ");
        int take = prompt("How many stones? ");
        if (take >= 1 && take <= 3) {
            if (pile == 0 && take <= zero) return computerTurn(zero - take, one);
            if (pile == 1 && take <= one) return computerTurn(zero, one - take);
        }
        System.out.println("Nice try, but you win nothing by cheating!");
        System.out.println("(Pile 0: " + zero + ", Pile 1: " + one + ")");
        return humanTurn(zero, one);
    }

    // looks for a move that evens the piles mod 4
    static boolean computerTurn(int zero, int one) {
        System.out.println();
        if (zero + one == 0) return false;
        int gap = zero % 4 - one % 4;
        int pile = gap > 0 || (gap == 0 && zero > 0) ? 0 : 1;
        int take = Math.max(1, Math.abs(gap));
        System.out.println("I take " + take + " from pile " + pile);
        return pile == 0 ? round(zero - take, one) : round(zero, one - take);
    }

    // shows the piles unless the computer just emptied them
    static boolean round(int zero, int one) {
        System.out.println();
        if (zero + one == 0) return true;
        System.out.println("Pile 0: " + zero);
        System.out.println("Pile 1: " + one);
        return humanTurn(zero, one);
    }

    // one whole game
    static boolean playGame() {
        return round(prompt("Stones for pile 0? "), prompt("Stones for pile 1? "));
    }

    static int mine, yours;

    // plays, and calls itself for a rematch
    public static void main(String[] args) {
        if (playGame()) {
            mine++;
            System.out.println("I win!");
        } else {
            yours++;
            System.out.println("You win.");
        }
        System.out.println("\nI've won " + mine + ", you've won " + yours + ".");
        int answer = prompt("Play again (0=no, 1=yes)? ");
        System.out.println();
        if (answer == 1) main(args);
        else System.out.println("Thanks for playing!");
    }
}
