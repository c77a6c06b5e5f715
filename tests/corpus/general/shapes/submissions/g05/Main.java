import java.util.Scanner;
public class Main {
    public static void main(String[] args){
        Scanner in = new Scanner(System.in);
        int c;
        while ((c = menu(in)) != 0){
            System.out.println(build(c, in));
        }
    }
    static int menu(Scanner in){
        System.out.print("1) Square 2) Rectangle 0) Quit? ");
        return in.nextInt();
    }
    static Shape build(int c, Scanner in){
        System.out.print("Width: ");
        double w = in.nextDouble();
        if (c == 1) return new Square(w);
        System.out.print("Height: ");
        return new Rectangle(w, in.nextDouble());
    }
}
