import java.util.Scanner;
import java.util.SplittableRandom;

public class Nim {
  static SplittableRandom luck = new SplittableRandom();

  // new scanner each time so leftovers dont mess it up
  static int say(String what) {
    System.out.print(what);
    return new Scanner(System.in).nextInt();
  }

  static boolean playGame() {
    int[] mound = new int[2];
    mound[0] = say("Stones for pile 0? ");
    mound[1] = say("Stones for pile 1? ");
    System.out.println();
    while (true) {
      System.out.println("Pile 0: " + mound[0]);
      System.out.println("Pile 1: " + mound[1]);
      int m = say("Which pile? ");
      int c = say("How many stones? ");
      while (true) {
        if (m < 0 || m > 1 || mound[m] == 0) {
          m = say("There's nothing to take there. Stones from where? ");
          c = say("And from that pile? ");
        } else if (c < 1 || c > 3 || c > mound[m]) {
          c = say("Can't take " + c + ". Which pile was " + m + ", now how about it? ");
        } else break;
      }
      mound[m] -= c;
      System.out.println();
      if (mound[0] == 0 && mound[1] == 0) return false;

      m = luck.nextBoolean() ? 1 : 0;
      if (mound[m] == 0) m ^= 1;
      c = Math.min(mound[m], luck.nextInt(1, 4));
      mound[m] -= c;
      System.out.println("I take " + c + " from pile " + m + "\n");
      if (mound[0] == 0 && mound[1] == 0) return true;
    }
  }

  public static void main(String[] args) {
    int good = 0, bad = 0;
    boolean stop = false;
    while (!stop) {
      if (playGame()) { good++; System.out.println("I win!"); }
      else { bad++; System.out.println("You win."); }
      System.out.println("\nI've won " + good + ", you've won " + bad + ".");
      stop = say("Play again (0=no, 1=yes)? ") != 1;
      System.out.println();
    }
    System.out.println("Thanks for playing!");
  }
}
