import java.util.Arrays;
import java.util.Scanner;

/*
 * Lab 4
 * Extra: the array gets bigger when it needs to
 */
public class Till
{
   static final double BAD = -999;

   public static void main(String[] args)
   {
      Scanner kb = new Scanner(System.in);
      double[] list = new double[0];
      double rebate = 0;
      say("Welcome to The Little Grocer");

      while (true)
      {
         say("1) Add  2) Discount  3) Bill  0) Quit");
         System.out.print("Choice? ");
         String typed = kb.nextLine().trim();
         char ch = typed.length() == 1 ? typed.charAt(0) : '?';

         if (ch == '3')
            bill(list, rebate);
         else if (ch == '2')
         {
            do rebate = tryOnce(kb, "Percent", 0, 100);
            while (rebate == BAD);
         }
         else if (ch == '1')
         {
            list = Arrays.copyOf(list, list.length + 1);
            int last = list.length - 1;
            do list[last] = tryOnce(kb, "Price", 0.01, 1000);
            while (list[last] == BAD);
            say("Added.");
         }
         else if (ch == '0')
         {
            say("Goodbye.");
            System.exit(0);
         }
         else
            say("Error: " + typed + " is not an option.");
      }
   }

   static double tryOnce(Scanner kb, String word, double low, double high)
   {
      System.out.print(word + "? ");
      Scanner line = new Scanner(kb.nextLine());
      if (!line.hasNextDouble())
      {
         say("Error: please use digits.");
         return BAD;
      }
      double d = line.nextDouble();
      if (d >= low && d <= high)
         return d;
      say("Error: lowest is " + low + " and highest is " + high + ".");
      return BAD;
   }

   static void bill(double[] list, double rebate)
   {
      double s = 0;
      for (int i = 0; i < list.length; i++)
         s += list[i];
      long cents = Math.round(s * (100 - rebate));
      say("Items: " + list.length);
      say("Total: " + cents / 100 + "." + cents % 100 / 10 + cents % 10);
   }

   static void say(String s) { System.out.println(s); }
}
