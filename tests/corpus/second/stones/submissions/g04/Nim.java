import java.util.Scanner;

public class Nim {
  static Scanner s = new Scanner(System.in);

  static boolean playGame() {
    int[] heap = new int[2];
    for (int i = 0; i < 2; i++) {
      System.out.print("How many stones should pile " + i + " start with? ");
      heap[i] = s.nextInt();
    }
    while (true) {
      System.out.println();
      System.out.println("Pile 0 has " + heap[0] + " stones and pile 1 has " + heap[1] + " stones.");
      int h, k;
      while (true) {
        System.out.print("Choose a pile (0 or 1): ");
        h = s.nextInt();
        System.out.print("Number of stones to remove (1-3): ");
        k = s.nextInt();
        if ((h == 0 || h == 1) && k >= 1 && k <= 3 && k <= heap[h]) break;
        System.out.println("That move is against the rules.");
      }
      heap[h] -= k;
      if (heap[0] + heap[1] == 0) return false;
      h = heap[0] == 0 ? 1 : 0;
      k = heap[h] > 1 ? 2 : 1;
      heap[h] -= k;
      System.out.println("The computer removes " + k + (k == 1 ? " stone" : " stones") + " from pile " + h + ".");
      if (heap[0] + heap[1] == 0) return true;
    }
  }

  public static void main(String[] args) {
    int c = 0, u = 0;
    System.out.println("Welcome to the game of Nim!");
    do {
      if (playGame()) {
        System.out.println("The computer wins this round.");
        c++;
      } else {
        System.out.println("Congratulations, you won!");
        u++;
      }
      System.out.println("Score: You " + u + ", Computer " + c);
      System.out.print("Another game? (1 for yes, 0 for no) ");
    } while (s.nextInt() == 1);
    System.out.println("Goodbye!");
  }
}
