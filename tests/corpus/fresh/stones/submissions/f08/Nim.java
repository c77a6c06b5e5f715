import java.io.*;

public class Nim {
  static BufferedReader br = new BufferedReader(new InputStreamReader(System.in));

  static int num(String q) {
    System.out.print(q);
    try {
      return Integer.valueOf(br.readLine().trim());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static boolean playGame() {
    int[] st = { num("Stones for pile 0? "), num("Stones for pile 1? ") };
    System.out.println();
    do {
      for (int k = 0; k <= 1; k++) System.out.println("Pile " + k + ": " + st[k]);
      int p = num("Which pile? "), n = num("How many stones? ");
      while (!((p == 0 || p == 1) && 1 <= n && n <= 3 && n <= st[p])) {
        // give an example, people like examples
        System.out.println("You can't take " + n + " from pile " + p);
        System.out.println("I take 1 from pile " + (st[0] > 0 ? 0 : 1) + " when I'm stuck, you could try that.");
        p = num("Which pile? ");
        n = num("How many stones? ");
      }
      st[p] -= n;
      System.out.println();
      if (st[0] == 0 && st[1] == 0) return false;

      int noise = Math.floorMod(System.nanoTime() / 1000, 6);
      p = noise % 2;
      if (st[p] == 0) p = 1 - p;
      n = Math.min(noise / 2 + 1, st[p]);
      st[p] -= n;
      System.out.println("I take " + n + " from pile " + p);
      System.out.println();
    } while (st[0] != 0 || st[1] != 0);
    return true;
  }

  public static void main(String[] args) {
    int w = 0, l = 0;
    for (int go = 1; go == 1; System.out.println()) {
      if (playGame()) { w++; System.out.println("I win!"); }
      else { l++; System.out.println("You win."); }
      System.out.println("\nI've won " + w + ", you've won " + l + ".");
      go = num("Play again (0=no, 1=yes)? ");
    }
    System.out.println("Thanks for playing!");
  }
}
