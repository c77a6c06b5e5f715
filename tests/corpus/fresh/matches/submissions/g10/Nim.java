import java.util.Scanner;

public class Nim {
    //variables
    private int piles[];
    private int player;

    //constructor
    public Nim() {
        piles = new int[3];
        populateEmptyBoard(2, 6);
    }

    //fills board
    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        int range = (maxMatches - minMatches) + 1;
        for (int i = 0; i < piles.length; i++) {
            double d = Math.random() * range;
            piles[i] = (int) d + minMatches;
        }
    }

    //checks move
    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile > 0 && whichPile >= piles.length) {
            return false;
        } else if (numMatches > piles[whichPile] || numMatches < 1) {
            return false;
        } else {
            return true;
        }
    }

    //makes move
    public void makeMove(int whichPile, int numMatches) {
        int temp = piles[whichPile];
        piles[whichPile] = temp - numMatches;
    }

    //checks game
    public boolean isGameOver() {
        for (int i = 0; i < piles.length; i++) {
            if (piles[i] != 0) {
                return false;
            }
        }
        return true;
    }

    //to string
    public String toString() {
        String result = "Player: " + player + "\n";
        for (int i = 0; i < piles.length; i++) {
            result += "Pile " + i + " - " + "|".repeat(piles[i]) + "\n";
        }
        return result;
    }

    //main
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        Nim myGame = new Nim();
        int lastPlayer = 0;
        while (!myGame.isGameOver()) {
            System.out.println(myGame);
            System.out.println("What pile would you like?");
            int num1 = input.nextInt();
            System.out.println("How many matches would you like?");
            int num2 = input.nextInt();
            if (myGame.isValidMove(num1, num2)) {
                myGame.makeMove(num1, num2);
                lastPlayer = myGame.player;
                myGame.player = 1 - lastPlayer;
            } else {
                System.out.println("Sorry, try again.");
            }
        }
        System.out.println("Winner: Player " + lastPlayer);
    }
}
