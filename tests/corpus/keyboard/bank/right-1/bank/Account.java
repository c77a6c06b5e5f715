package bank;
public class Account {
    public static int balance;
    public static class Broke extends Exception { Broke() { super("Insufficient funds"); } }
    public static void add(int x) throws Broke {
        if (balance + x < 0) throw new Broke();
        System.out.println("Balance: " + (balance += x));
    }
}
