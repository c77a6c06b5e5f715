import java.util.Scanner;

class Nim {
    int piles[];
    int player;

    Nim(int size, int low, int high) {
        piles = new int[size];
        populateEmptyBoard(low, high);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        for (int i = 0; i < piles.length; i++) {
            double d = Math.random() * (maxMatches - minMatches + 1);
            piles[i] = minMatches + (int) d;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        return !(whichPile < 0 || whichPile >= piles.length || numMatches < 1 || numMatches > piles[whichPile]);
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        int total = 0;
        for (int i = 1; i < piles.length; i++) {
            total += piles[i];
        }
        return total == 0;
    }

    public String toString() {
        String s = "~~~~~~~~~~~~~~~~\n";
        for (int i = 0; i < piles.length; i++) {
            s += i + ". " + "|".repeat(piles[i]) + "\n";
        }
        s += "~~~~~~~~~~~~~~~~\n";
        s += "player = " + player;
        return s;
    }
}

class Game {
    public static void main(String[] args) {
        Scanner reader = new Scanner(System.in);
        Nim n = new Nim(4, 1, 4);
        while (true) {
            System.out.println(n);
            System.out.print("select pile: ");
            int p = Integer.parseInt(reader.nextLine());
            System.out.print("select number to remove: ");
            int k = Integer.parseInt(reader.nextLine());
            if (!n.isValidMove(p, k)) {
                System.out.println("invalid selection");
                continue;
            }
            n.makeMove(p, k);
            n.player = 1 - n.player;
            if (n.isGameOver()) break;
        }
        n.player = 1 - n.player;
        System.out.println("player " + n.player + " has won the game");
    }
}
