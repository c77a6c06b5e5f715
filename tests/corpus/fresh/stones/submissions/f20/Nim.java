import java.util.Scanner;

public class Nim {
  static Scanner k = new Scanner(System.in);

  static boolean playGame() {
    int s0, s1;
    System.out.print("Stones for pile 0? "); s0 = k.nextInt();
    System.out.print("Stones for pile 1? "); s1 = k.nextInt();
    System.out.println();
    System.out.println("Pile 0: " + s0); System.out.println("Pile 1: " + s1);
    while (true) {
        System.out.print("Which pile? "); int w = k.nextInt();
        System.out.print("How many stones? "); int h = k.nextInt();
      if (w < 0 || w > 1) { System.out.println("Wrong pile, try again"); continue; }
      if (h < 1 || h > 3) { System.out.println("Wrong amount, try again"); continue; }
      if (w == 0) s0 -= h; else s1 -= h;
      if (w == 0 && s0 < 0 || w == 1 && s1 < 0) {
          // went negative!! put them back
          System.out.println("Too many, try again");
          s0 += h;
          continue;
      }
      System.out.println();
      if (s0 <= 0 && s1 <= 0) return false;
        if (s0 > 0) { s0--; System.out.println("I take 1 from pile 0"); }
        else { s1--; System.out.println("I take 1 from pile 1"); }
      System.out.println();
      if (s0 <= 0 && s1 <= 0) return true;
      System.out.println("Pile 0: " + s0); System.out.println("Pile 1: " + s1);
    }
  }

  public static void main(String[] args) {
    int n1 = 0, n2 = 0, n3 = 1;
    while (n3 == 1) {
      if (playGame()) { n1++; System.out.println("I win!"); } else { n2++; System.out.println("You win."); }
        System.out.println();
        System.out.println("I've won " + n1 + ", you've won " + n2 + ".");
      System.out.print("Play again (0=no, 1=yes)? "); n3 = k.nextInt();
      System.out.println();
    }
    System.out.println("Thanks for playing!");
  }
}
