/** A travel card, as TASK.md describes it. */
public class TravelCard {
    private static final int MAX_BALANCE = 15000;
    private static final int MAX_RIDES = 200;

    private String label;
    private int balance;
    private int[] zonesRidden = new int[MAX_RIDES];
    private int numRides = 0;

    public TravelCard(String label, int cents) {
        this.label = label;
        balance = cents;
    }

    /** Returns the balance. */
    public int getBalance() {
        return balance;
    }

    /** Adds money up to the limit. */
    public int topUp(int cents) {
        if (cents <= 0) {
            throw new IllegalArgumentException("Amount must be positive.");
        } else if (balance + cents <= MAX_BALANCE) {
            balance += cents;
            return cents;
        } else {
            int added = MAX_BALANCE - balance;
            balance = MAX_BALANCE;
            return added;
        }
    }

    /** Pays for one ride. */
    public boolean ride(int zones) {
        if (balance >= costOf(zones)) {
            balance -= costOf(zones);
            zonesRidden[numRides] = zones;
            numRides++;
            return true;
        }
        return false;
    }

    /** Lists what was paid. */
    public int[] getFares() {
        int[] fares = new int[numRides];
        for (int i = 0; i < numRides; i++) {
            fares[i] = costOf(zonesRidden[i]);
        }
        return fares;
    }

    /** Mean of the fares. */
    public double averageFare() {
        double total = 0.0;
        for (int i = 0; i < numRides; i++) {
            total += costOf(zonesRidden[i]);
        }
        return numRides == 0 ? 0.0 : total / numRides;
    }

    /** Transfers to another card. */
    public int moveBalanceTo(TravelCard other) {
        int moved = balance > 0 ? other.topUp(balance) : 0;
        balance -= moved;
        return moved;
    }

    /** Text version. */
    public String toString() {
        int whole = balance / 100;
        int part = balance % 100;
        String shown;
        if (part > 10) {
            shown = whole + "." + part;
        } else {
            shown = whole + ".0" + part;
        }
        return "Card " + label + ": balance " + shown + ", rides " + numRides;
    }

    private int costOf(int zones) {
        return 160 + 45 * zones;
    }
}
