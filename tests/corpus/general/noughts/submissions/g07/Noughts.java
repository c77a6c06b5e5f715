import java.util.Scanner;

public class Noughts {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    StringBuilder game = new StringBuilder(".........");
    System.out.println("You are X and I am O.");
    show(game);
    boolean over = false;
    while (!over) {
      int spot = -1;
      do {
        System.out.print("Your cell: ");
        if (in.hasNextInt()) {
          int v = in.nextInt();
          if (v >= 1 && v <= 9 && game.charAt(v - 1) == '.') spot = v - 1;
        } else {
          in.next();
        }
        if (spot < 0) System.out.println("Bad move, have another go.");
      } while (spot < 0);
      game.setCharAt(spot, 'X');
      int reply = game.lastIndexOf(".");
      if (reply >= 0 && !won(game, "XXX")) {
        game.setCharAt(reply, 'O');
        System.out.println("I take cell " + (reply + 1) + ".");
      }
      show(game);
      over = true;
      if (won(game, "XXX")) System.out.println("You win!");
      else if (won(game, "OOO")) System.out.println("You lose!");
      else if (reply < 0) System.out.println("It is a draw.");
      else over = false;
    }
  }

  static boolean won(StringBuilder g, String three) {
    String all = "";
    for (char c : "012 345 678 036 147 258 048 246".toCharArray())
      all += c == ' ' ? ' ' : g.charAt(c - '0');
    return all.contains(three);
  }

  static void show(StringBuilder g) {
    for (int i = 0; i < 9; i += 3) {
      if (i > 0) System.out.println("-----------");
      System.out.printf("%c | %c | %c%n", g.charAt(i), g.charAt(i + 1), g.charAt(i + 2));
    }
  }
}
