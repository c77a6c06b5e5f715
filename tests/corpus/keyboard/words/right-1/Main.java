package edu.lab.words;
import java.util.*;
import java.util.stream.*;
public class Main {
    public static void main(String[] args) {
        System.out.print("Text: ");
        Scanner keys = new Scanner(System.in);
        try (Scanner line = new Scanner(keys.nextLine()); Formatter f = new Formatter(System.out)) {
            line.tokens().map(String::toLowerCase)
                .collect(Collectors.groupingBy(w -> w, TreeMap::new, Collectors.counting()))
                .forEach((k, v) -> f.format("%-8s%d%n", k, v));
        }
        System.out.println("closed");
    }
}
