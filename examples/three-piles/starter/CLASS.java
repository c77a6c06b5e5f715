import java.util.Scanner;

public class {{class}} {
    // Use this one Scanner for all input, and do not close it.
    static Scanner keyboard = new Scanner(System.in);

    // TODO: replace this with a comment that says what the method does.
    static boolean {{method}}() {
        // TODO: play one game, and return true if the computer wins it.
        return false;
    }

    // TODO: replace this with a comment that says what the method does.
    public static void main(String[] args) {
        // TODO: call {{method}}, show the winner and the record, and offer another game.
    }
}
