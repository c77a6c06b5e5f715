/*
 * TravelCard
 * I used the linked node idea from the lecture for the rides.
 */
public class TravelCard {

    private static class Trip {
        private int paid;
        private Trip earlier;
    }

    private Trip latest = null;
    private int tripCount = 0;
    private int money;
    private final String text;

    public TravelCard(String label, int cents) {
        text = label;
        money = cents;
    }

    private boolean isFull() {
        return money == 15000;
    }

    public int getBalance() {
        return money;
    }

    public int topUp(int cents) throws IllegalArgumentException {
        if (cents == 0 || cents < 0) {
            throw new IllegalArgumentException("Top up has to be more than 0");
        }
        int done = 0;
        while (done < cents && !isFull()) {
            money++;
            done++;
        }
        return done;
    }

    public boolean ride(int zones) {
        Trip t = new Trip();
        t.paid = 160 + 45 * zones;
        if (t.paid > money) {
            return false;
        }
        t.earlier = latest;
        latest = t;
        tripCount++;
        money -= t.paid;
        return true;
    }

    public int[] getFares() {
        int[] out = new int[tripCount];
        // fill from the back because the chain is newest first
        int pos = tripCount - 1;
        for (Trip t = latest; t != null; t = t.earlier) {
            out[pos] = t.paid;
            pos--;
        }
        return out;
    }

    public double averageFare() {
        long all = 0;
        for (Trip t = latest; t != null; t = t.earlier) {
            all += t.paid;
        }
        return latest == null ? 0.0 : all * 1.0 / tripCount;
    }

    public int moveBalanceTo(TravelCard other) {
        int done = 0;
        while (money > 0 && !other.isFull()) {
            money--;
            other.money++;
            done++;
        }
        return done;
    }

    public String toString() {
        StringBuilder sb = new StringBuilder("Card ");
        sb.append(text).append(": balance ").append(money / 100).append('.');
        if (money % 100 < 10) {
            sb.append(0);
        }
        sb.append(money % 100).append(", rides ").append(tripCount);
        return sb.toString();
    }
}
