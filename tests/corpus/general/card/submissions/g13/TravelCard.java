import java.util.ArrayList;

public class TravelCard {

    // fields
    private String description;
    private int credit;
    private ArrayList<Double> costs = new ArrayList<>();

    public TravelCard(String label, int cents) {
        setDescription(label);
        setCredit(cents);
    }

    private void setDescription(String d) { description = d; }
    private void setCredit(int c) { credit = c > 15000 ? 15000 : c; }
    public int getBalance() { return credit; }

    public int topUp(int cents) {
        if (cents < 1) {
            throw new IllegalArgumentException("You can't top up by that");
        }
        int was = credit;
        setCredit(credit + cents);
        return credit - was;
    }

    public boolean ride(int zones) {
        double cost = 160 + 45 * zones;
        boolean success = false;
        if (credit >= cost) {
            setCredit(credit - (int) cost);
            costs.add(cost);
            success = true;
        }
        return success;
    }

    public int[] getFares() {
        int[] result = new int[costs.size()];
        for (int i = 0; i <= costs.size() - 1; i++) {
            result[i] = costs.get(i).intValue();
        }
        return result;
    }

    public double averageFare() {
        double sum = 0.0;
        for (double d : costs) {
            sum += d;
        }
        return sum / costs.size();
    }

    public int moveBalanceTo(TravelCard other) {
        int was = other.getBalance();
        other.setCredit(was + credit);
        int difference = other.getBalance() - was;
        setCredit(credit - difference);
        return difference;
    }

    public String toString() {
        String s = "Card " + description;
        s += ": balance " + String.format("%.2f", credit / 100d);
        s += ", rides " + costs.size();
        return s;
    }
}
