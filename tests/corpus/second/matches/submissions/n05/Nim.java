import java.util.Random;
import java.util.Scanner;

public class Nim {
  public int[] piles;
  public int player;
  Random r = new Random();

  public Nim(int numPiles, int min, int max) {
    piles = new int[numPiles];
    populateEmptyBoard(min, max);
    player = r.nextInt(2);
  }

  protected void populateEmptyBoard(int minMatches, int maxMatches) {
    for (int i = 0; i < piles.length; i++) {
      piles[i] = r.nextInt(maxMatches) + minMatches;
    }
  }

  public boolean isValidMove(int whichPile, int numMatches) {
    if (whichPile >= 0 && whichPile < piles.length) {
      if (numMatches > 0 && piles[whichPile] - numMatches >= 0) {
        return true;
      }
    }
    return false;
  }

  public void makeMove(int whichPile, int numMatches) {
    piles[whichPile] -= numMatches;
  }

  public boolean isGameOver() {
    int empty = 0;
    for (int p : piles) {
      if (p == 0) empty++;
    }
    return empty == piles.length;
  }

  public String toString() {
    String b = "P" + (player + 1) + " is up\n";
    for (int i = 0; i < piles.length; i++) {
      b = b + "#" + i + " -> " + "| ".repeat(piles[i]) + "\n";
    }
    return b;
  }

  public static void main(String[] args) {
    Scanner s = new Scanner(System.in);
    Nim g = new Nim(3, 1, 6);
    while (!g.isGameOver()) {
      System.out.print(g);
      System.out.print("pile> ");
      int a = s.nextInt();
      System.out.print("count> ");
      int b = s.nextInt();
      if (g.isValidMove(a, b)) {
        g.makeMove(a, b);
        g.player = 1 - g.player;
      } else {
        System.out.println("nope");
      }
    }
    g.player = 1 - g.player;
    System.out.println("P" + (g.player + 1) + " wins, gg");
  }
}
