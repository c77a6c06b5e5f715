public class Nim {
    // Plays a game, true if the program took the last stone.
    static boolean playGame() {
        System.out.print("Stones for pile 0? ");
        int first = Keyboard.readInt();
        System.out.print("Stones for pile 1? ");
        int second = Keyboard.readInt();
        boolean programMovedLast = false;

        while (first + second != 0) {
            System.out.println();
            System.out.println("Pile 0: " + first);
            System.out.println("Pile 1: " + second);
            System.out.print("Which pile? ");
            int pile = Keyboard.readInt();
            while (!(pile == 0 && first > 0) && !(pile == 1 && second > 0)) {
                System.out.print("No good. Try again: ");
                pile = Keyboard.readInt();
            }
            int size = pile == 0 ? first : second;
            System.out.print("How many stones? ");
            int amount = Keyboard.readInt();
            while (amount <= 0 || amount >= 4 || amount > size) {
                System.out.print("No good. Try again: ");
                amount = Keyboard.readInt();
            }
            if (pile == 0) first = first - amount;
            else second = second - amount;
            programMovedLast = false;

            // program's go
            if (first + second != 0) {
                System.out.println();
                if (first > second) {
                    first--;
                    System.out.println("I take 1 from pile 0");
                } else {
                    second--;
                    System.out.println("I take 1 from pile 1");
                }
                programMovedLast = true;
            }
        }
        return programMovedLast;
    }

    // Keeps the record.
    public static void main(String[] args) {
        for (int played = 1, won = 0; ; played++) {
            boolean iWon = playGame();
            won += iWon ? 1 : 0;
            System.out.println();
            System.out.println(iWon ? "I win!" : "You win.");
            System.out.println();
            System.out.println("I've won " + won + ", you've won " + (played - won) + ".");
            System.out.print("Play again (0=no, 1=yes)? ");
            int reply = Keyboard.readInt();
            System.out.println();
            if (reply == 0) {
                System.out.print("Thanks for playing!");
                System.exit(0);
            }
        }
    }
}
