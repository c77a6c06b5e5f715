package cs1.nim;

import java.util.Scanner;

class Prompter {
    private final Scanner in = new Scanner(System.in);

    int promptMovePile() {
        return ask("From what pile will you draw?");
    }

    int promptMoveNum() {
        return ask("And how many will you draw?");
    }

    private int ask(String question) {
        System.out.println(question);
        System.out.print("> ");
        while (!in.hasNextInt()) {
            in.next();
            System.out.print("> ");
        }
        return in.nextInt();
    }
}
