import java.util.*;
public class Main {
    static int n;
    public static void main(String[] args) {
        System.out.print("Start: ");
        n = new Scanner(System.in).nextInt();
        System.out.println("Counting down");
        Timer t = new Timer();
        t.scheduleAtFixedRate(new TimerTask() {
            public void run() {
                if (n > 0) System.out.println(n--);
                else { System.out.println("Liftoff!"); t.cancel(); }
            }
        }, 100, 100);
    }
}
