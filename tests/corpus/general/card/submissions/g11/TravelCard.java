import java.text.DecimalFormat;

public class TravelCard {
    private String label; private int balance;
    private int[] fares = new int[200]; // 0 = not used yet

    public TravelCard(String l, int c) {
        label = l;
        balance = c;
    }

    private int howMany() {
        int i = 0;
        while (i < 200 && fares[i] != 0) i++;
        return i;
    }

    public int getBalance() {
        return balance;
    }

    public int topUp(int c) {
        int added;
        if (c <= 0) {
        throw new IllegalArgumentException("Enter a positive number");
        }
        if (balance + c > 15000) {
            balance = 15000;
            added = 15000 - balance;
        } else {
            balance += c;
            added = c;
        }
        return added;
    }

    public boolean ride(int z) {
        if (balance < 160 + 45 * z) return false;
        fares[howMany()] = 160 + 45 * z;
        balance -= 160 + 45 * z;
        return true;
    }

    public int[] getFares() {
        int[] used = new int[howMany()];
        System.arraycopy(fares, 0, used, 0, used.length);
        return used;
    }

    public double averageFare() {
        double sum = 0;
        for (int f : fares) sum += f;
        if (sum == 0) return 0.0;
        return sum / howMany();
    }

    public int moveBalanceTo(TravelCard o) {
        int m = balance;
        if (o.balance + m > 15000) m = 15000 - o.balance;
        o.balance += m; balance -= m;
        return m;
    }

    public String toString() {
        DecimalFormat df = new DecimalFormat("0.00");
        return "Card " + label + ": balance " + df.format(balance / 100.0) + ", rides " + howMany();
    }
}
