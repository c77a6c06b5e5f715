import java.util.Scanner;

public class Player {
    private int id;
    private Scanner keys;

    public Player(int id, Scanner keys) {
        this.id = id;
        this.keys = keys;
    }

    public int promptMovePile() {
        System.out.print("[Player " + id + "] Stack number: ");
        return Integer.parseInt(keys.next());
    }

    public int promptMoveNum() {
        System.out.print("[Player " + id + "] Number to take: ");
        return Integer.parseInt(keys.next());
    }

    public void tell(String message) {
        System.out.println("[Player " + id + "] " + message);
    }
}
