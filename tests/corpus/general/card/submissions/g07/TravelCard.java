import java.util.ArrayList;

public class TravelCard {

	private final int CAP = 15000;
	private ArrayList<Integer> rideCosts;
	private String name;
	private int funds;

	/**
	 * @param label name on the card
	 * @param cents starting money
	 */
	public TravelCard(String label, int cents) {
		rideCosts = new ArrayList<>();
		name = label;
		funds = cents;
	}

	private int roomLeft() {
		return CAP - funds;
	}

	public int getBalance() {
		return funds;
	}

	public int topUp(int cents) {
		if (cents <= 0) throw new IllegalArgumentException("Bad top up");
		int fits = cents < roomLeft() ? cents : roomLeft();
		funds += fits;
		return fits;
	}

	public int moveBalanceTo(TravelCard other) {
		int fits = funds < other.roomLeft() ? funds : other.roomLeft();
		funds -= fits;
		other.funds += fits;
		return fits;
	}

	public boolean ride(int zones) {
		int after = funds - 160 - 45 * zones;
		if (after < 0) return false;
		rideCosts.add(funds - after);
		funds = after;
		return true;
	}

	public int[] getFares() {
		int copy[] = new int[rideCosts.size()];
		for (int x = 0; x < copy.length; x++)
			copy[x] = rideCosts.get(x);
		return copy;
	}

	public double averageFare() {
		double s = 0;
		for (int c : rideCosts)
			s += c;
		return s / Math.max(1, rideCosts.size());
	}

	public String toString() {
		return String.format("Card %s Balance %d.%02d, Rides %d", name, funds / 100, funds % 100, rideCosts.size());
	}
}
