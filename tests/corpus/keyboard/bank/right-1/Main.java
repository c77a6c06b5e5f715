import bank.Account;
import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        try {
            for (;;) {
                System.out.print("> ");
                String c = s.next();
                if (c.equals("quit")) { System.out.println("Final balance: " + Account.balance); Runtime.getRuntime().exit(0); }
                try { Account.add(c.charAt(0) == 'd' ? s.nextInt() : -s.nextInt()); }
                catch (Account.Broke e) { System.out.println(e.getMessage()); }
            }
        } finally { System.out.println("Something went wrong"); }
    }
}
