import java.util.Scanner;

public class Main {
    static Scanner sc = new Scanner(System.in);

    static double ask(String what) {
        System.out.print(what + "? ");
        return sc.nextDouble();
    }

    public static void main(String[] args) {
        int option;
        do {
            System.out.print("1) Square  2) Rectangle  0) Quit? ");
            option = sc.nextInt();
            switch (option) {
                case 0:
                    break;
                case 1:
                    System.out.println(new Square(ask("Width")));
                    break;
                default:
                    System.out.println(new Rectangle(ask("Width"), ask("Height")));
            }
        } while (option != 0);
    }
}
