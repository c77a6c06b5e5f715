import java.util.Scanner;

public class Nim
{
    private static Scanner console = new Scanner(System.in);

    private static int ask(String q)
    {
        System.out.print(q + "? ");
        return Integer.parseInt(console.nextLine().trim());
    }

    private static void person(Board b)
    {
        String problem;
        int pile, amount;
        do
        {
            pile = ask("Which pile");
            amount = ask("How many stones");
            problem = b.whatsWrong(pile, amount);
            if (problem != null)
                System.out.println("Error: " + problem);
        } while (problem != null);
        b.remove(pile, amount);
    }

    // you win if you leave both piles the same mod 4
    private static void machine(Board b)
    {
        int pile = b.get(0) % 4 > b.get(1) % 4 ? 0 : 1;
        int amount = Math.abs(b.get(0) % 4 - b.get(1) % 4);
        if (amount == 0)
        {
            amount = 1;
            pile = b.get(1) > 0 ? 1 : 0;
        }
        b.remove(pile, amount);
        System.out.printf("%nI take %d from pile %d%n", amount, pile);
    }

    public static void main(String[] args)
    {
        int games = 0, mine = 0;
        boolean more = true;
        while (more)
        {
            Board b = new Board(ask("Stones for pile 0"), ask("Stones for pile 1"));
            int moves = 0;
            for (; !b.cleared(); moves++)
            {
                if (moves % 2 == 0)
                {
                    System.out.println(b);
                    person(b);
                }
                else
                    machine(b);
            }
            games++;
            if (moves % 2 == 0) mine++;
            System.out.println(moves % 2 == 0 ? "\nI win!" : "\nYou win.");
            System.out.printf("%nI've won %d, you've won %d.%n", mine, games - mine);
            more = ask("Play again (0=no, 1=yes)") == 1;
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}

class Board
{
    private int left, right;

    Board(int l, int r) { left = l; right = r; }

    int get(int pile) { return pile == 0 ? left : right; }

    boolean cleared() { return left == 0 && right == 0; }

    void remove(int pile, int amount)
    {
        if (pile == 0) left -= amount;
        else right -= amount;
    }

    String whatsWrong(int pile, int amount)
    {
        if (pile < 0 || pile > 1) return "there is no such pile.";
        if (amount < 1) return "you must take something.";
        if (amount > 3) return "that is too greedy.";
        if (amount > get(pile)) return "the pile is not that big.";
        return null;
    }

    public String toString() { return "\nPile 0: " + left + "\nPile 1: " + right; }
}
