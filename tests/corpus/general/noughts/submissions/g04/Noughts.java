import java.util.*;

public class Noughts
{
    static final int[][] TRIPLES = {{1,2,3},{4,5,6},{7,8,9},{1,4,7},{2,5,8},{3,6,9},{1,5,9},{3,5,7}};
    static final int[] FAVOURITES = {5,1,3,7,9,2,4,6,8};
    static String[] sq = new String[10]; // 0 not used

    public static void main(String[] args)
    {
        Scanner keyboard = new Scanner(System.in);
        Arrays.fill(sq, ".");
        System.out.println("You are X and I am O.");
        draw();
        for (int turn = 1; turn <= 9; turn++)
        {
            if (turn % 2 == 1)
            {
                sq[human(keyboard)] = "X";
                if (hasLine("X")) { draw(); System.out.println("You win!"); return; }
            }
            else
            {
                int m = think();
                sq[m] = "O";
                System.out.println("I take cell " + m + ".");
                draw();
                if (hasLine("O")) { System.out.println("You lose!"); return; }
            }
        }
        draw();
        System.out.println("It is a draw.");
    }

    static int human(Scanner k)
    {
        while (true)
        {
            System.out.print("Your cell: ");
            try {
                int n = Integer.parseInt(k.nextLine());
                if (n < 1 || n > 9) System.out.println("Cell " + n + " does not exist.");
                else if (!sq[n].equals(".")) System.out.println("Cell " + n + " is in use.");
                else return n;
            } catch (NumberFormatException e) {
                System.out.println("Type a whole number.");
            }
        }
    }

    // try to win, otherwise block
    static int think()
    {
        for (String who : new String[] {"O", "X"})
            for (int i = 1; i <= 9; i++)
                if (sq[i].equals("."))
                {
                    sq[i] = who;
                    boolean good = hasLine(who);
                    sq[i] = ".";
                    if (good) return i;
                }
        for (int f : FAVOURITES)
            if (sq[f].equals(".")) return f;
        return 0;
    }

    static boolean hasLine(String p)
    {
        for (int[] t : TRIPLES)
            if ((sq[t[0]] + sq[t[1]] + sq[t[2]]).equals(p + p + p)) return true;
        return false;
    }

    static void draw()
    {
        for (int i = 1; i <= 9; i++)
        {
            System.out.print(sq[i] + (i % 3 == 0 ? "\n" : " | "));
            if (i == 3 || i == 6) System.out.println("---------");
        }
    }
}
