import java.util.Scanner;

public class Noughts {
    static char[] b = ".........".toCharArray();

    static void printBoard() {
        System.out.println(b[0] + " | " + b[1] + " | " + b[2]);
        System.out.println("---------");
        System.out.println(b[3] + " | " + b[4] + " | " + b[5]);
        System.out.println("---------");
        System.out.println(b[6] + " | " + b[7] + " | " + b[8]);
    }

    static boolean line(int i, int step, char c) {
        return b[i] == c && b[i + step] == c && b[i + 2 * step] == c;
    }

    static boolean wins(char c) {
        return line(0,1,c) || line(3,1,c) || line(6,1,c) || line(0,3,c) || line(1,3,c) || line(2,3,c)
            || line(0,4,c) || line(2,2,c);
    }

    static String status() {
        if (new String(b).indexOf('.') == -1) return "It is a draw.";
        if (wins('X')) return "You win!";
        if (wins('O')) return "You lose!";
        return null;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.println("You are X and I am O.");
        printBoard();
        while (status() == null) {
            System.out.print("Your cell: ");
            String s = sc.next();
            if (!s.matches("0*[1-9]") || b[Integer.parseInt(s) - 1] != '.') {
                System.out.println("You can't go there.");
                continue;
            }
            b[Integer.parseInt(s) - 1] = 'X';
            if (status() == null) {
                int k = (int) (Math.random() * 9);
                while (b[k] != '.') k = (k + 1) % 9; // move along to a free one
                b[k] = 'O';
                System.out.println("I take cell " + (k + 1) + ".");
            }
            printBoard();
        }
        System.out.println(status());
    }
}
