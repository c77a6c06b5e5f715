import java.util.Scanner;

public class Nim {
    int[] piles;
    int player;

    public Nim() {
        piles = new int[3];
        populateEmptyBoard(1, 8);
    }

    protected void populateEmptyBoard(int minMatches, int maxMatches) {
        int range = (maxMatches - minMatches) + 1;
        for (int a = 0; a < piles.length; a++) {
            piles[a] = (int) (range * Math.random()) + minMatches;
        }
    }

    public boolean isValidMove(int whichPile, int numMatches) {
        if (whichPile < 0 || whichPile >= piles.length) {
            return false;
        } else if (numMatches < 1) {
            return false;
        }
        return piles[whichPile] >= numMatches;
    }

    public void makeMove(int whichPile, int numMatches) {
        piles[whichPile] -= numMatches;
    }

    public boolean isGameOver() {
        for (int a : piles) {
            if (a != 0) {
                return false;
            }
        }
        return true;
    }

    public String toString() {
        String sticks = "||||||||||";
        String answer = "Whose turn: player " + (player + 1) + "\n";
        for (int a = 0; a < piles.length; a++) {
            answer += "pile " + a + " has " + sticks.substring(0, Math.min(piles[a], sticks.length())) + "\n";
        }
        return answer;
    }

    public static void main(String[] args) {
        Scanner kbd = new Scanner(System.in);
        Nim theGame = new Nim();
        System.out.println("Hello and welcome to my Nim game");
        while (!theGame.isGameOver()) {
            System.out.println(theGame);
            System.out.print("what pile do you pick ");
            int pick = kbd.nextInt();
            System.out.print("how many do you take ");
            int take = kbd.nextInt();
            if (theGame.isValidMove(pick, take)) {
                theGame.makeMove(pick, take);
                theGame.player = 1 - theGame.player;
            } else {
                System.out.println("you cant take " + take + " out of pile " + pick);
            }
        }
        theGame.player = 1 - theGame.player;
        System.out.println("yay player " + (theGame.player + 1) + " won");
    }
}
