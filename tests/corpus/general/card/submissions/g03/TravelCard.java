// Lab 6 - travel card
import java.util.Arrays;

public class TravelCard {
  public static final int MAX = 15000;

  private int bal;
  private int spent;
  private int n;
  private int[] log = new int[200];
  private String title;

  public TravelCard(String label, int cents) {
    title = label; bal = cents;
  }

  public String toString() {
    String c = "" + bal % 100;
    if (c.length() == 1) c = "0" + c;
    return "Card " + title + ": balance " + (bal / 100) + "." + c + ", rides " + n;
  }

  public int getBalance() { return bal; }

  public int[] getFares() { return Arrays.copyOf(log, n); }

  public double averageFare() {
    double avg = 0.0;
    if (n > 0) {
      avg = spent / n;
    }
    return avg;
  }

  public boolean ride(int zones) {
    int p = 160;
    for (int z = 1; z <= zones; z++) p += 45;
    if (p > bal) return false;
    log[n++] = p;
    spent += p;
    bal -= p;
    return true;
  }

  public int topUp(int cents) {
    if (!(cents > 0)) throw new IllegalArgumentException("nope");
    int a = Math.min(MAX - bal, cents);
    bal += a;
    return a;
  }

  public int moveBalanceTo(TravelCard other) {
    int a = Math.min(MAX - other.bal, bal);
    other.bal += a;
    bal -= a;
    return a;
  }
}
