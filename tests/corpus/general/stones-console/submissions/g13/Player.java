import java.util.Random;
import java.util.Scanner;

public abstract class Player {
    int wins;
    String cheer;

    abstract void move(int[] table);

    // the most you can take from a pile, 0 if there's no such pile
    static int most(int[] table, int i) {
        if (i != 0 && i != 1) return 0;
        return table[i] > 3 ? 3 : table[i];
    }

    void celebrate() {
        wins++;
        System.out.println();
        System.out.println(cheer);
    }
}

class Human extends Player {
    Scanner in;

    Human(Scanner in) { this.in = in; cheer = "You win."; }

    void move(int[] table) {
        System.out.printf("\nPile 0: %d\nPile 1: %d\n", table[0], table[1]);
        int i = 0, qty = 0;
        for (int tries = 0; qty < 1 || qty > most(table, i); tries++) {
            if (tries > 0) System.out.println("Error: you cannot take that.");
            System.out.print("Which pile? ");
            i = in.nextInt();
            System.out.print("How many stones? ");
            qty = in.nextInt();
        }
        table[i] -= qty;
    }
}

class Computer extends Player {
    Random dice = new Random();

    Computer() { cheer = "I win!"; }

    void move(int[] table) {
        int roll = dice.nextInt(most(table, 0) + most(table, 1)) + 1;
        int i = 0;
        if (roll > most(table, 0)) {
            roll -= most(table, 0);
            i = 1;
        }
        table[i] -= roll;
        System.out.printf("\nI take %d from pile %d\n", roll, i);
    }
}
