import java.util.Scanner;
public class Nim {
static Scanner sc = new Scanner(System.in);
public static void main(String[] args) {
int i = 0;
int u = 0;
int yn = 1;
while (yn == 1) {
boolean b = playGame();
if (b) i++;
if (b) System.out.println("I win!");
if (!b) u++;
if (!b) System.out.println("You win.");
System.out.println();
System.out.println("I've won " + i + ", you've won " + u + ".");
System.out.print("Play again (0=no, 1=yes)? ");
yn = sc.nextInt();
System.out.println();
}
System.out.println("Thanks for playing!");
}
static boolean playGame() {
System.out.print("Stones for pile 0? ");
int x = sc.nextInt();
System.out.print("Stones for pile 1? ");
int y = sc.nextInt();
System.out.println();
while (true) {
System.out.println("Pile 0: " + x);
System.out.println("Pile 1: " + y);
System.out.print("Which pile? ");
int p = sc.nextInt();
System.out.print("How many stones? ");
int t = sc.nextInt();
int have = 0;
if (p == 0) have = x;
if (p == 1) have = y;
if (t < 1 || t > 3 || t > have) {
    System.out.println("cant do that");
    continue;
}
if (p == 0) x -= t;
if (p == 1) y -= t;
System.out.println();
if (x + y == 0) return false;
// random 1-3
t = (int) Math.round(Math.random() * 3) + 1;
if (t > Math.max(x, y)) t = Math.max(x, y);
if (x >= y) { p = 0; x -= t; } else { p = 1; y -= t; }
System.out.println("I take " + t + " stones from pile " + p);
System.out.println();
if (x + y == 0) return true;
}
}
}
