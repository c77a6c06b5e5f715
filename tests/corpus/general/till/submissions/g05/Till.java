import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Till {
  enum Mode { MENU, PRICE, PERCENT, DONE }

  public static void main(String[] args) throws IOException {
    BufferedReader r = new BufferedReader(new InputStreamReader(System.in));
    Mode mode = Mode.MENU;
    int n = 0;
    double gross = 0, keep = 100; // keep = percent you still pay

    System.out.println("Welcome to the Kiosk");
    while (mode != Mode.DONE) {
      if (mode == Mode.MENU) {
        System.out.println("1) Add  2) Discount  3) Bill  0) Quit");
        System.out.print("Choice? ");
      }
      if (mode == Mode.PRICE) System.out.print("Price? ");
      if (mode == Mode.PERCENT) System.out.print("Percent? ");

      String line = r.readLine().trim();

      if (mode == Mode.MENU) {
        if (line.equals("0")) mode = Mode.DONE;
        else if (line.equals("1")) mode = Mode.PRICE;
        else if (line.equals("2")) mode = Mode.PERCENT;
        else if (line.equals("3")) System.out.format("Items: %d%nTotal: %.2f%n", n, gross * keep / 100);
        else System.out.println("Error: not on the menu.");
        continue;
      }

      double x;
      try { x = Double.parseDouble(line); }
      catch (NumberFormatException e) { x = -1; }

      if (mode == Mode.PRICE && 0.01 <= x && x <= 1000) {
        gross += x;
        n += 1;
        System.out.println("Added.");
        mode = Mode.MENU;
      } else if (mode == Mode.PERCENT && 0 <= x && x <= 100) {
        keep = 100 - x;
        mode = Mode.MENU;
      } else {
        System.out.println("Error: try again.");
      }
    }
    System.out.println("Goodbye.");
  }
}
