import java.util.Scanner;

public class Nim {

  static Scanner Keyboard = new Scanner(System.in);

  public static boolean playGame() {
    int PileA, PileB;
    System.out.print("Stones for pile 0? ");
    PileA = Keyboard.nextInt();
    System.out.print("Stones for pile 1? ");
    PileB = Keyboard.nextInt();
    System.out.println();

    while (true) {
      System.out.println("Pile 0: " + PileA);
      System.out.println("Pile 1: " + PileB);
      boolean OK = false;
      while (OK == false) {
        System.out.print("Which pile? ");
        int Pile = Keyboard.nextInt();
        System.out.print("How many stones? ");
        int Num = Keyboard.nextInt();
        // all six moves there are
        switch (Num) {
          case 1:
            if (Pile == 0 && PileA > 0) { PileA -= 1; OK = true; }
            if (Pile == 1 && PileB > 0) { PileB -= 1; OK = true; }
            break;
          case 2:
            if (Pile == 0 && PileA > 1) { PileA -= 2; OK = true; }
            if (Pile == 1 && PileB > 2) { PileB -= 2; OK = true; }
            break;
          case 3:
            if (Pile == 0 && PileA > 2) { PileA -= 3; OK = true; }
            if (Pile == 1 && PileB > 2) { PileB -= 3; OK = true; }
            break;
        }
        if (OK == false) System.out.println("ERROR: bad move");
      }
      System.out.println();
      if (PileA == 0 && PileB == 0) return false;
      if (PileA > PileB) {
        System.out.println("I take 1 from pile 0\n");
        PileA--;
      } else {
        System.out.println("I take 1 from pile 1\n");
        PileB--;
      }
      if (PileA == 0 && PileB == 0) return true;
    }
  }

  public static void main(String[] args) {
    int Comp = 0, User = 0, Again = 1;
    while (Again == 1) {
      if (playGame() == false) {
        User++;
        System.out.println("You win.\n");
      } else {
        Comp++;
        System.out.println("I win!\n");
      }
      System.out.println("I've won " + Comp + ", you've won " + User + ".");
      System.out.print("Play again (0=no, 1=yes)? ");
      Again = Keyboard.nextInt();
      System.out.println();
    }
    System.out.println("Thanks for playing!");
  }
}
