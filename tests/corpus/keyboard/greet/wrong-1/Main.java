import java.util.Scanner;
public class Main {
    static String ask(String p) {
        try (Scanner s = new Scanner(System.in)) {
            System.out.print(p);
            return s.nextLine().trim();
        }
    }
    public static void main(String[] args) {
        String n = ask("Name: ");
        if (n.isEmpty()) n = "stranger";
        int age = Integer.parseInt(ask("Age: "));
        System.out.println("Hello, " + n + "!");
        System.out.println("Next year you will be " + (age + 1) + ".");
    }
}
