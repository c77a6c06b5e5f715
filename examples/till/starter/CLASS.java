import java.util.Scanner;

public class {{class}} {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        // TODO: write your program here.
    }
}
