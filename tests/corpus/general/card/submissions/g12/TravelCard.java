import java.util.HashMap;

// TODO ask TA if HashMap is ok (yes)
public class TravelCard {
    public static final int FULL = 150 * 100;
    private int room;       // how much more fits
    private String tag;
    private HashMap<Integer,Integer> journeys = new HashMap<>();
    private double runningTotal;

    public TravelCard(String label, int cents) { tag = label; room = FULL - cents; }

    public int getBalance() { return FULL - room; }

    public int topUp(int cents) {
        checkAmount(cents);
        int in = cents;
        if (in >= room) in = room;
        room -= in;
        return in;
    }

    private void checkAmount(int c) {
        if (c <= 0) throw new IllegalArgumentException("amount");
    }

    public boolean ride(int zones) {
        final int ticket = 160 + 45 * zones;
        if (room + ticket > FULL) return false;

        room += ticket;
        runningTotal += ticket;
        journeys.put(journeys.size() + 1, ticket);
        return true;
    }

    public int[] getFares() {
        int[] list = new int[journeys.size()];
        for (int number : journeys.keySet()) list[number - 1] = journeys.get(number);
        return list;
    }

    public double averageFare() { return journeys.isEmpty() ? 0 : runningTotal / journeys.size(); }

    public int moveBalanceTo(TravelCard other) {
        int out = Math.min(other.room, this.getBalance());
        this.room += out;
        other.room -= out;
        return out;
    }

    @Override public String toString() {
        String digits = String.format("%03d", getBalance());
        int cut = digits.length() - 2;
        return "Card " + tag + ": balance " + digits.substring(0, cut) + "." + digits.substring(cut)
                + ", rides " + journeys.size();
    }
}
