import java.util.*;

/** A travel card, as TASK.md describes it. */
public class TravelCard {
	private String label;
	private int cents;
	private ArrayList<Integer> history = new ArrayList<Integer>();

	public TravelCard(String label, int cents) {
		this.label = label;
		this.cents = cents;
	}

	public int getBalance() {
		return this.cents;
	}

	// put money on
	public int topUp(int cents) {
		if(cents <= 0) {
			throw new IllegalArgumentException("Invalid amount: " + cents);
		}
		int space = 15000 - this.cents;
		if(cents > space) {
			this.cents = 15000;
			return space;
		} else {
			this.cents += cents;
			return cents;
		}
	}

	// go somewhere
	public boolean ride(int zones) {
		int cost = 160 + (45*zones);
		boolean ok = this.cents >= cost;
		if(ok) {
			history.add(cost);
			this.cents -= cost;
		}
		return ok;
	}

	public int[] getFares() {
		int[] arr = new int[history.size()];
		int k = 0;
		for(Integer h : history) arr[k++] = h;
		return arr;
	}

	public double averageFare() {
		if(history.isEmpty()) return 0.0;
		int sum = 0;
		for(Integer h : history) sum += h;
		return (double) sum / history.size();
	}

	// reuse topUp so I don't have to do the limit twice
	public int moveBalanceTo(TravelCard other) {
		int amount = other.topUp(this.cents);
		this.cents -= amount;
		return amount;
	}

	@Override
	public String toString() {
		return String.format("Card %s: balance %.2f, rides %d", label, cents/100.0, history.size());
	}
}
