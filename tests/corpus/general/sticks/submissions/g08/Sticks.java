import java.util.Scanner;

public class Sticks {
  static final int MAX_PILE = 30;
  static String[] players = {"Rabbit", "Turbo"};
  static Scanner scanner = new Scanner(System.in);
  static int remaining;

  static boolean isNumber(String s) {
    for (int i = 0; i < s.length(); i++) {
      if (!Character.isDigit(s.charAt(i))) return false;
    }
    return s.length() < 9;
  }

  static String ask(String q) {
    System.out.println(q);
    return scanner.nextLine();
  }

  static void setUp() {
    String s = ask("How many sticks (1-30)?");
    if (isNumber(s) && Integer.valueOf(s) > 0 && Integer.valueOf(s) < MAX_PILE) {
      remaining = Integer.valueOf(s);
    } else {
      System.out.println("Bad size, try again.");
      setUp();
    }
  }

  static int whoFirst() {
    String s = ask("Who starts (" + players[0] + ", " + players[1] + ")?");
    for (int i = 0; i < players.length; i++) if (players[i].equals(s)) return i;
    System.out.println("Bad name, try again.");
    return whoFirst();
  }

  static int userTake() {
    String s = ask(players[0] + ", how many do you take?");
    if (isNumber(s)) {
      int k = Integer.valueOf(s);
      if (k >= 1 && k <= 3 && k <= remaining) return k;
    }
    System.out.println("Bad move, try again.");
    return userTake();
  }

  static int botTake() {
    int k = 3;
    while (k > 1 && (remaining - k) % 4 != 1) k--;
    System.out.println(players[1] + " takes " + k + ".");
    return k;
  }

  public static void main(String[] args) {
    setUp();
    int turn = whoFirst();
    do {
      System.out.println("|".repeat(remaining));
      int k = turn % 2 == 0 ? userTake() : botTake();
      remaining -= k;
      turn++;
    } while (remaining > 0);
    System.out.println(players[turn % 2] + " wins!");
  }
}
