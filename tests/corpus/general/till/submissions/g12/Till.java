import java.util.Scanner;
public class Till {
  static Scanner s = new Scanner(System.in);

  static double num(String p, double a, double b) {
    double x = 0;
    int ok = 0;
    while (ok == 0) {
      System.out.print(p);
      String t = s.next();
      try {
        x = Double.parseDouble(t);
        if (x < a) System.out.println("Error: too small");
        else if (x > b) System.out.println("Error: too large");
        else ok = 1;
      }
      catch (NumberFormatException e) { System.out.println("Error: what?"); }
    }
    return x;
  }

  public static void main(String[] args) {
    double tot = 0, dis = 0;
    int i = 0;
    System.out.println("Welcome to the shop");
    while (true) {
      System.out.println("1) Add  2) Discount  3) Bill  0) Quit");
      System.out.print("Choice? ");
      String m = s.next();
      if (m.equals("0")) { System.out.println("Goodbye."); return; }
      else if (m.equals("1")) {
        double pr = num("Price? ", 0.01, 1000);
        tot = tot + pr * (1 - dis / 100);
        i = i + 1;
        System.out.println("Added.");
      }
      else if (m.equals("2")) { dis = num("Percent? ", 0, 100); }
      else if (m.equals("3")) {
        // System.out.println(dis);
        System.out.println("Items: " + i);
        System.out.printf("Total: %.2f\n", tot);
      }
      else { System.out.println("Error: 0 to 3 only"); }
    }
  }
}
