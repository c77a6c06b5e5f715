import java.util.*;
public class Nim {
int[] piles; int player;

public Nim() { this(3); }
public Nim(int numPiles) { piles = new int[numPiles]; populateEmptyBoard(1, 5); }

protected void populateEmptyBoard(int minMatches, int maxMatches) {
    Random rand = new Random();
    for (int i = 0; i < piles.length; i++) piles[i] = rand.nextInt(maxMatches - minMatches + 1) + minMatches;
}
public boolean isValidMove(int whichPile, int numMatches) {
    return whichPile > -1 && whichPile < piles.length && numMatches > 0 && piles[whichPile] >= numMatches;
}
public void makeMove(int whichPile, int numMatches) { piles[whichPile] -= numMatches; }
public boolean isGameOver() {
    // nothing left anywhere
    return piles[0] + piles[1] + piles[2] == 0;
}
public String toString() {
    String z = "Player " + player + "'s move";
    for (int i = 0; i < piles.length; i++) z += "\n" + i + ". " + "|".repeat(piles[i]);
    return z;
}
public static void main(String[] args) {
Scanner sc = new Scanner(System.in);
Nim n = new Nim();
while (!n.isGameOver()) {
    System.out.println(n);
    System.out.print("pile? "); int a = sc.nextInt();
    System.out.print("matches? "); int b = sc.nextInt();
    if (n.isValidMove(a, b)) { n.makeMove(a, b); n.player = 1 - n.player; }
    else System.out.println("invalid");
}
n.player = 1 - n.player;
System.out.println("Player " + n.player + " wins");
}
}
