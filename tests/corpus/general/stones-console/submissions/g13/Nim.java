import java.util.Scanner;

public class Nim {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Player user = new Human(in);
        Player cpu = new Computer();
        int response;
        do {
            int[] table = new int[2];
            System.out.print("Stones for pile 0? ");
            table[0] = in.nextInt();
            System.out.print("Stones for pile 1? ");
            table[1] = in.nextInt();

            Player current = user;
            current.move(table);
            while (table[0] != 0 || table[1] != 0) {
                current = (current == user) ? cpu : user;
                current.move(table);
            }
            current.celebrate();

            System.out.println();
            System.out.println("I've won " + cpu.wins + ", you've won " + user.wins + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            response = in.nextInt();
            System.out.println();
        } while (response == 1);
        System.out.println("Thanks for playing!");
    }
}
