import java.util.Scanner;
public class Main implements Runnable {
    class Adder { long sum(int n) { return n == 0 ? 0 : n + sum(n - 1); } }
    public void run() {
        System.out.print("n: ");
        int n = new Scanner(System.in).nextInt();
        long r;
        try { r = new Adder().sum(n); }
        catch (StackOverflowError e) { r = java.util.stream.LongStream.rangeClosed(1, n).sum(); }
        System.out.println("Sum 1.." + n + " = " + r);
    }
    public static void main(String[] args) {
        new Thread(new Main(), "worker").start();
    }
}
