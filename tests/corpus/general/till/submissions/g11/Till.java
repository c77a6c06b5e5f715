import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Till {

    record Item(double price) {}

    static class BadEntry extends Exception {
        BadEntry(String why) { super("Error: " + why); }
    }

    static class Question {
        String text; double from, to;

        Question(String text, double from, double to) {
            this.text = text; this.from = from; this.to = to;
        }

        double check(String raw) throws BadEntry {
            double v;
            try {
                v = Double.parseDouble(raw);
            } catch (NumberFormatException e) {
                throw new BadEntry("could not read that");
            }
            if (v < from) throw new BadEntry("too low");
            if (v > to) throw new BadEntry("too high");
            return v;
        }

        double askOn(Scanner s) {
            while (true) {
                System.out.print(text);
                try {
                    return check(s.nextLine());
                } catch (BadEntry b) {
                    System.out.println(b.getMessage());
                }
            }
        }
    }

    public static void main(String[] args) {
        var price = new Question("Price? ", .01, 1000);
        var percent = new Question("Percent? ", 0, 100);
        List<Item> items = new ArrayList<>();
        double reduction = 0;

        System.out.println("Welcome to Bits and Bobs");
        try (var s = new Scanner(System.in)) {
            int which = -1;
            while (which != 0) {
                System.out.println("1) Add  2) Discount  3) Bill  0) Quit");
                System.out.print("Choice? ");
                which = List.of("0", "1", "2", "3").indexOf(s.nextLine().trim());
                switch (which) {
                    case -1 -> System.out.println("Error: no such thing");
                    case 0 -> System.out.println("Goodbye.");
                    case 1 -> {
                        items.add(new Item(price.askOn(s)));
                        System.out.println("Added.");
                    }
                    case 2 -> reduction = percent.askOn(s);
                    case 3 -> {
                        double due = items.stream().mapToDouble(i -> i.price()).sum();
                        due *= (100 - reduction) / 100;
                        System.out.printf("Items: %d\nTotal: %.2f\n", items.size(), due);
                    }
                }
            }
        }
    }
}
