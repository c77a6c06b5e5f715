import java.util.*;

public class Main
{
    public static void main(String[] args)
    {
        Scanner console = new Scanner(System.in);
        System.out.print("1) Square  2) Rectangle  0) Quit? ");
        int pick = console.nextInt();
        while (pick != 0)
        {
            Shape s;
            System.out.print("Width? ");
            double x = console.nextDouble();
            if (pick == 1)
                s = new Square(x);
            else
            {
                System.out.print("Height? ");
                double y = console.nextDouble();
                s = new Rectangle(x, y);
            }
            System.out.println(s.toString());
            System.out.print("1) Square  2) Rectangle  0) Quit? ");
            pick = console.nextInt();
        }
    }
}
