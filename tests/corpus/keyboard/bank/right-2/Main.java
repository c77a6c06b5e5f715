import java.util.*;
import java.util.concurrent.*;
sealed interface Op permits Deposit, Withdraw { int amount(); }
record Deposit(int amount) implements Op {}
record Withdraw(int amount) implements Op {}
class Main {
    static int bal = 0;
    public static void main(String[] args) throws Exception {
        ExecutorService teller = Executors.newSingleThreadExecutor();
        Scanner in = new Scanner(System.in);
        System.out.print("> ");
        while (!in.hasNext("quit")) {
            StringTokenizer t = new StringTokenizer(in.nextLine());
            Op op = switch (t.nextToken()) {
                case "deposit" -> new Deposit(Integer.parseInt(t.nextToken()));
                default -> new Withdraw(Integer.parseInt(t.nextToken()));
            };
            int d = op.getClass().getName().equals("Deposit") ? op.amount() : -op.amount();
            teller.submit(() -> System.out.println(bal + d < 0 ? "Insufficient funds" : "Balance: " + (bal += d))).get();
            System.out.print("> ");
        }
        teller.shutdown();
        System.out.println("Final balance: " + bal);
    }
}
