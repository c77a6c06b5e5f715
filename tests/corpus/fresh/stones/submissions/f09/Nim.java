import java.util.Scanner;
import java.util.Random;

public class Nim
{
    static Scanner in = new Scanner(System.in);
    static Random gen = new Random();

    //plays the game
    static boolean playGame()
    {
        int[] piles = new int[2];
        System.out.print("Stones for pile 0? ");
        piles[0] = in.nextInt();
        System.out.print("Stones for pile 1? ");
        piles[1] = in.nextInt();
        System.out.println();

        while (true)
        {
            System.out.println("Pile 0: " + piles[0]);
            System.out.println("Pile 1: " + piles[1]);
            boolean moved = false;
            while (!moved)
            {
                System.out.print("Which pile? ");
                int pile = in.nextInt();
                System.out.print("How many stones? ");
                int stones = in.nextInt();
                if (pile > 1 || pile < 0)
                    System.out.println("Invalid pile.");
                else if (stones > 3 || stones < 1 || stones > piles[pile])
                    System.out.println("Invalid number of stones.");
                else
                {
                    piles[pile] -= stones;
                    moved = true;
                }
            }
            System.out.println();
            if (piles[0] <= 0 && piles[1] <= 0)
                return false;

            int cpuPile = gen.nextInt(2);
            if (piles[cpuPile] <= 0)
                cpuPile = 1 - cpuPile;
            int cpuStones = gen.nextInt(3) + 1;
            if (cpuStones > piles[cpuPile]) //too big so get a new one
                cpuStones = gen.nextInt(3) + 1;
            piles[cpuPile] = Math.max(0, piles[cpuPile] - cpuStones);
            System.out.println("I take " + cpuStones + " from pile " + cpuPile);
            System.out.println();
            if (piles[0] <= 0 && piles[1] <= 0)
                return true;
        }
    }

    //main method
    public static void main(String[] args)
    {
        int cpu = 0;
        int human = 0;
        do
        {
            if (cpu + human > 0)
                System.out.println();
            if (playGame())
            {
                System.out.println("I win!");
                cpu++;
            }
            else
            {
                System.out.println("You win.");
                human++;
            }
            System.out.println();
            System.out.println("I've won " + cpu + ", you've won " + human + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
        } while (in.nextInt() == 1);
        System.out.println();
        System.out.println("Thanks for playing!");
    }
}
