import java.util.ArrayList;
import java.math.BigDecimal;

public class TravelCard {
   private String who;
   private ArrayList<Integer> changes = new ArrayList<>(); // + is money in, - is money out
   private ArrayList<Integer> rideRows = new ArrayList<>(); // which changes were rides

   public TravelCard(String label, int cents) {
      who = label;
      changes.add(cents);
   }

   public int getBalance() {
      int b = 0;
      for (int c : changes) { b += c; }
      return b;
   }

   public int topUp(int cents) {
      if (cents <= 0) { throw new IllegalArgumentException("cannot add " + cents); }
      int free = 15000 - getBalance();
      if (free < cents) { cents = free; }
      changes.add(cents);
      return cents;
   }

   public boolean ride(int zones) {
      int due = 205 + (zones - 1) * 45;
      if (due <= getBalance()) {
         rideRows.add(changes.size());
         changes.add(-due);
         return true;
      } else { return false; }
   }

   public int[] getFares() {
      int[] r = new int[rideRows.size()];
      for (int i = 0; i < r.length; i++) { r[i] = -changes.get(rideRows.get(i)); }
      return r;
   }

   public double averageFare() {
      int[] r = getFares();
      if (r.length < 1) { return 0.0; }
      double sum = 0;
      for (int x : r) { sum += x; }
      return sum / r.length;
   }

   public int moveBalanceTo(TravelCard other) {
      try {
         int m = other.topUp(getBalance());
         changes.add(-m);
         return m;
      } catch (IllegalArgumentException e) {
         return 0; // nothing to move
      }
   }

   public String toString() {
      return "Card " + who + ": balance " + BigDecimal.valueOf(getBalance(), 2) + ", rides " + rideRows.size();
   }
}

class CardDemo {
   public static void main(String[] args) {
      TravelCard c = new TravelCard("Test", 5);
      System.out.println(c + " " + c.ride(1));
   }
}
