import java.util.Scanner;

public class Sticks {
    static Scanner sc = new Scanner(System.in);
    static final String ME = "Badger";
    static final String CPU = "Widget";

    // keeps asking until its between 1 and max
    static int getInt(String question, int max) {
        int n = 0;
        while (n < 1 || n > max) {
            System.out.println(question);
            try {
                n = Integer.parseInt(sc.nextLine());
            } catch (NumberFormatException e) {
                n = 0;
            }
            if (n < 1 || n > max) System.out.println("Please enter a whole number from 1 to " + max + ".");
        }
        return n;
    }

    public static void main(String[] args) {
        int pile = getInt("How many sticks (1-30)?", 30);
        System.out.println("Who starts (" + ME + ", " + CPU + ")?");
        String first = sc.nextLine();
        while (!first.equals(ME) && !first.equals(CPU)) {
            System.out.println("Nobody here has that name.");
            System.out.println("Who starts (" + ME + ", " + CPU + ")?");
            first = sc.nextLine();
        }
        boolean myTurn = first.equals(ME);
        while (pile > 0) {
            System.out.println("|".repeat(pile));
            if (myTurn) {
                pile -= getInt(ME + ", how many do you take?", Math.min(pile, 3));
            } else {
                int t;
                switch (pile % 4) {
                    case 0: t = 3; break;
                    case 3: t = 2; break;
                    default: t = 1;
                }
                System.out.println(CPU + " takes " + t + ".");
                pile -= t;
            }
            myTurn = !myTurn;
        }
        System.out.println((myTurn ? ME : CPU) + " wins!");
    }
}
