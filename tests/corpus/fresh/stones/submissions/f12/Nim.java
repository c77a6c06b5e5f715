import java.util.Scanner;

public class Nim {
    static Scanner console = new Scanner(System.in);
    static int[] rocks = new int[2];

    // I thought it looked nicer with pictures
    static void draw() {
        for (int row = 0; row < rocks.length; row++) {
            System.out.println("Pile " + row + ": " + "* ".repeat(rocks[row]) + "(" + rocks[row] + ")");
        }
    }

    static int get(String words) {
        System.out.print(words + "? ");
        return console.nextInt();
    }

    static boolean remove(int row, int many) {
        rocks[row] -= many;
        System.out.println();
        return rocks[0] == 0 && rocks[1] == 0;
    }

    static boolean playGame() {
        rocks[0] = get("Stones for pile 0");
        rocks[1] = get("Stones for pile 1");
        System.out.println();
        while (true) {
            draw();
            var row = get("Which pile");
            var many = get("How many stones");
            if (row < 0 || row > 1 || many < 1 || many > 3 || many > rocks[row]) {
                System.out.println("Oops! Look at the picture again.");
            } else {
                if (remove(row, many)) return false;
                if (rocks[row] == 0) row = 1 - row;
                many = Math.min(rocks[row], 4 - many);
                System.out.println("I take " + many + " from pile " + row);
                if (remove(row, many)) return true;
            }
        }
    }

    public static void main(String[] args) {
        var robot = 0;
        var person = 0;
        var going = true;
        while (going) {
            var robotWon = playGame();
            if (robotWon) robot++; else person++;
            System.out.println(robotWon ? "I win!\n" : "You win.\n");
            System.out.println("I've won " + robot + ", you've won " + person + ".");
            going = get("Play again (0=no, 1=yes)") == 1;
            System.out.println();
        }
        System.out.println("Thanks for playing!");
    }
}
