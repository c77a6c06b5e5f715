public class Nim {
    /* Play until the user is bored. */
    public static void main(String[] args) {
        int wins = 0;
        int losses = 0;
        while(true) {
            if(playGame()) {
                ++wins;
                IO.println("I win!");
            } else {
                ++losses;
                IO.println("You win.");
            }
            IO.println("");
            IO.println("I've won " + wins + ", you've won " + losses + ".");
            int reply = IO.readInt("Play again (0=no, 1=yes)? ");
            IO.println("");
            if(reply == 0) {
                IO.println("Thanks for playing!");
                return;
            }
        }
    }

    /* One game. */
    static boolean playGame() {
        int first = IO.readInt("Stones for pile 0? ");
        int second = IO.readInt("Stones for pile 1? ");
        IO.println("");
        while(true) {
            IO.println("Pile 0: " + first);
            IO.println("Pile 1: " + second);
            int pile = IO.readInt("Which pile? ");
            while(!(pile == 0 && first > 0) && !(pile == 1 && second > 0)) {
                IO.println("No stones to be had there.");
                pile = IO.readInt("? ");
            }
            int size = pile == 0 ? first : second;
            int count = IO.readInt("How many stones? ");
            while(count < 1 || count > 3 || count > size) {
                IO.println("Not from this pile.");
                count = IO.readInt("? ");
            }
            if(pile == 0) first -= count; else second -= count;
            IO.println("");
            if(first + second == 0) return false;

            /* The clock is my coin. */
            boolean heads = System.currentTimeMillis() % 2 == 0;
            if(second == 0 || (heads && first > 0)) {
                --first;
                IO.println("I take 1 from pile 0");
            } else {
                --second;
                IO.println("I take 1 from pile 1");
            }
            IO.println("");
            if(first + second == 0) return true;
        }
    }
}
