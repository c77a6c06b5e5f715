package nimgame;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Nim {
   int piles[];
   int player;

   /** Makes an empty board. Call populateEmptyBoard next. */
   public Nim(int numPiles) {
      piles = new int[numPiles];
   }

   protected void populateEmptyBoard(int minMatches, int maxMatches) {
      java.util.Random rng = new java.util.Random();
      int at = 0;
      while (at < piles.length) {
         piles[at++] = rng.nextInt(1 + maxMatches - minMatches) + minMatches;
      }
   }

   public boolean isValidMove(int whichPile, int numMatches) {
      return !(whichPile < 0 || whichPile >= piles.length || numMatches < 1 || numMatches > piles[whichPile]);
   }

   public void makeMove(int whichPile, int numMatches) {
      piles[whichPile] -= numMatches;
   }

   public boolean isGameOver() {
      int biggest = 0;
      for (int size : piles) biggest = Math.max(biggest, size);
      return biggest == 0;
   }

   /** Bars are grouped like tally marks so they are easy to count. */
   public String toString() {
      StringBuffer buf = new StringBuffer("Up next: P" + player);
      for (int at = 0; at < piles.length; at++) {
         buf.append("\n" + at + ")");
         for (int bar = 0; bar < piles[at]; bar++) {
            buf.append(bar % 5 == 0 ? " |" : "|");
         }
      }
      return buf.toString();
   }

   private static int ask(BufferedReader in, String text) throws IOException {
      System.out.print(text);
      return Integer.parseInt(in.readLine().trim());
   }

   public static void main(String[] args) throws IOException {
      BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
      // 1. set up
      Nim nim = new Nim(ask(in, "How many piles do you want to play with? "));
      nim.populateEmptyBoard(2, 9);
      // 2. starting player
      nim.player = 0;
      // 3. play
      while (!nim.isGameOver()) {
         System.out.println(nim);
         int pile = ask(in, "P" + nim.player + " pile? ");
         int num = ask(in, "P" + nim.player + " matches? ");
         if (!nim.isValidMove(pile, num)) {
            System.err.println("That move is not possible.");
            continue;
         }
         nim.makeMove(pile, num);
         nim.player = 1 - nim.player;
      }
      // 4 and 5
      nim.player = 1 - nim.player;
      System.out.println("P" + nim.player + ", you won!");
   }
}
