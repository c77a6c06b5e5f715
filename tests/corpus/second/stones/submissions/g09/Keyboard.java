import java.util.Scanner;

// Input helper.
public class Keyboard {
    public static int readInt() {
        return new Scanner(System.in).nextInt();
    }
}
