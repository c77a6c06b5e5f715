import java.util.Arrays;
import java.util.Vector;

public class TravelCard {
    static final int[] PRICES = {0, 205, 250, 295, 340, 385, 430};

    private String label;
    private int dollars, pennies;
    private Vector<Integer> v;

    public TravelCard(String label, int cents) {
        this.label = label;
        v = new Vector<>();
        store(cents);
    }

    // splits it up so toString is easy
    private void store(int amount) {
        dollars = amount / 100;
        pennies = amount - dollars * 100;
    }

    public int getBalance() {
        return dollars * 100 + pennies;
    }

    public int topUp(int cents) {
        if (cents > 0) {
            int old = getBalance();
            store(Math.min(15000, old + cents));
            return getBalance() - old;
        }
        throw new IllegalArgumentException("cents = " + cents);
    }

    public boolean ride(int zones) {
        if (getBalance() < PRICES[zones]) return false;
        store(getBalance() - PRICES[zones]);
        return v.add(PRICES[zones]);
    }

    public int[] getFares() {
        int[] f = new int[v.size()];
        for (int i = 0; i < v.size(); i++) f[i] = v.elementAt(i);
        return f;
    }

    public double averageFare() {
        if (v.size() == 0) return 0;
        return Arrays.stream(getFares()).sum() / (double) v.size();
    }

    public int moveBalanceTo(TravelCard other) {
        int mine = getBalance();
        int both = mine + other.getBalance();
        if (both <= 15000) {
            other.store(both);
            store(0);
        } else {
            other.store(15000);
            store(both - 15000);
        }
        return mine - getBalance();
    }

    public String toString() {
        return "Card " + label + ": balance " + dollars + (pennies < 10 ? ".0" : ".") + pennies + ", rides " + v.size();
    }

    public static void main(String[] args) {
        TravelCard a = new TravelCard("Work", 1000);
        a.ride(1);
        a.ride(2);
        System.out.println(Arrays.toString(a.getFares()));
        System.out.println(a); // should be 5.45
    }
}
