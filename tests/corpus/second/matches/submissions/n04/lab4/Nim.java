package lab4;

public class Nim {
	protected int[] piles = new int[3];
	protected int player = 0;

	protected void populateEmptyBoard(int minMatches, int maxMatches) {
		int choices = maxMatches - minMatches + 1;
		for (int i = 0; i < piles.length; i++) {
			piles[i] = (int) Math.floor(Math.random() * choices) + minMatches;
		}
	}

	public boolean isValidMove(int whichPile, int numMatches) {
		if (whichPile < 0) return false;
		if (whichPile > piles.length - 1) return false;
		if (numMatches < 1) return false;
		if (numMatches > piles[whichPile]) return false;
		return true;
	}

	// also passes the turn
	public void makeMove(int whichPile, int numMatches) {
		piles[whichPile] -= numMatches;
		swap();
	}

	void swap() {
		player = (player == 0) ? 1 : 0;
	}

	String name() {
		return (player == 0) ? "Player One" : "Player Two";
	}

	public boolean isGameOver() {
		boolean over = true;
		for (int count : piles) {
			if (count != 0) over = false;
		}
		return over;
	}

	public String toString() {
		String text = "Turn: " + name();
		for (int i = 0; i < piles.length; i++) {
			text += "\n" + i + "\t";
			for (int j = 0; j < piles[i]; j++) text += "|";
		}
		return text;
	}
}
