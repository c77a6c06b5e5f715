import java.util.Scanner;

public class Menu
{
  private Scanner keys = new Scanner(System.in);

  public void run()
  {
    while (true)
    {
      System.out.print("1) Square  " + "2) Rectangle  " + "0) Quit? ");
      char c = keys.next().charAt(0);
      if (c == '0')
        break;
      System.out.print("Width? ");
      double p = keys.nextDouble();
      Rectangle r = new Square(p);
      if (c != '1')
      {
        System.out.print("Height? ");
        r = new Rectangle(p, keys.nextDouble());
      }
      System.out.print(r + "\n");
    }
  }
}
