public class Nim {
    /** The players alternate until the piles are gone. */
    static boolean playGame() {
        int[] piles = {Human.type("Stones for pile 0? "), Human.type("Stones for pile 1? ")};
        Player[] players = {new Human(), new Computer()};
        System.out.println();
        for (int turn = 0; ; turn ^= 1) {
            players[turn].move(piles);
            System.out.println();
            if (piles[0] == 0 && piles[1] == 0) return players[turn] instanceof Computer;
        }
    }

    /** Plays as many games as wanted. */
    public static void main(String[] args) {
        int computerWins = 0;
        int humanWins = 0;
        int wish;
        do {
            if (playGame()) {
                computerWins++;
                System.out.println("I win!");
            } else {
                humanWins++;
                System.out.println("You win.");
            }
            System.out.println();
            System.out.println("I've won " + computerWins + ", you've won " + humanWins + ".");
            wish = Human.type("Play again (0=no, 1=yes)? ");
            System.out.println();
        } while (wish == 1);
        System.out.println("Thanks for playing!");
    }
}
