package nim;

import java.io.*;
import java.util.Random;

public class Nim {

    protected int[] piles;
    protected int player;

    public Nim() {
        this(3);
    }

    public Nim(int numPiles) {
        piles = new int[numPiles];
        populateEmptyBoard(1, 5);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        Random generator = new Random();
        for (int index = 0; index < piles.length; index++) {
            piles[index] = minMatches + generator.nextInt(maxMatches - minMatches + 1);
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        boolean pileOk = whichPile >= 0 && whichPile < piles.length;
        return pileOk && numMatches > 0 && piles[whichPile] >= numMatches;
    }

    public void makeMove(int whichPile, int numMatches) {
        // a pile should never go negative
        if (isValidMove(whichPile, numMatches)) {
            piles[whichPile] -= numMatches;
        }
    }

    public boolean isGameOver() {
        for (int matches : piles) {
            if (matches > 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        StringBuffer buf = new StringBuffer();
        buf.append("Nim game, current player is " + player + "\n");
        for (int index = 0; index < piles.length; index++) {
            buf.append("piles[" + index + "] ");
            for (int m = 0; m < piles[index]; m++) {
                buf.append('|');
            }
            buf.append('\n');
        }
        return buf.toString();
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        Nim state = new Nim();
        System.out.println(state);
        while (!state.isGameOver()) {
            System.out.println("Player " + state.player + ": index of the pile?");
            int whichPile = Integer.parseInt(br.readLine());
            System.out.println("Player " + state.player + ": number of matches?");
            int numMatches = Integer.parseInt(br.readLine());
            if (state.isValidMove(whichPile, numMatches)) {
                state.makeMove(whichPile, numMatches);
                state.player = state.player == 1 ? 0 : 1;
                System.out.println(state);
            } else {
                System.out.println("Move rejected.");
            }
        }
        state.player = state.player == 1 ? 0 : 1;
        System.out.println("Game over - player " + state.player + " is victorious.");
    }
}
