import java.util.Scanner;

public class Nim
{
  private int [] piles;
  private int player;

  public Nim ()
  {
    this (new int [3], 1);
    populateEmptyBoard (1, 8);
  }

  public Nim (int [] start, int first)
  {
    piles = start.clone ();
    player = first;
  }

  protected void populateEmptyBoard (int minMatches, int maxMatches)
  {
    java.security.SecureRandom source = new java.security.SecureRandom ();
    for (int n = 0; n < piles.length; n++)
      piles [n] = minMatches + source.nextInt (maxMatches - minMatches + 1);
  }

  public boolean isValidMove (int whichPile, int numMatches)
  {
    int there = (whichPile < 0 || whichPile >= piles.length) ? 0 : piles [whichPile];
    return numMatches > 0 && numMatches <= there;
  }

  public void makeMove (int whichPile, int numMatches)
  {
    piles [whichPile] -= numMatches;
  }

  public boolean isGameOver ()
  {
    for (int there : piles)
      if (there > 0)
        return false;
    return true;
  }

  public String toString ()
  {
    String edge = "+----------------+\n";
    String box = edge;
    for (int n = 0; n < piles.length; n++)
      box += String.format (": %d  %-11s :\n", n, "|".repeat (piles [n]));
    return box + edge + "To move: player " + player + " (player " + (1 - player) + " waits)";
  }

  public static void main (String [] args)
  {
    Scanner term = new Scanner (System.in);
    Nim round = new Nim ();
    while (!round.isGameOver ())
      {
        System.out.println (round);
        int heap, take;
        do
          {
            System.out.print ("Heap? ");
            heap = term.nextInt ();
            System.out.print ("Take? ");
            take = term.nextInt ();
          }
        while (!round.isValidMove (heap, take));
        round.makeMove (heap, take);
        round.player = 1 - round.player;
      }
    System.out.println ("Player " + round.player + " has no move left.");
    round.player = 1 - round.player;
    System.out.println ("Player " + round.player + " is the winner.");
  }
}
