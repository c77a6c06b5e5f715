public class Scoreboard {
    private int computer;
    private int user;

    void add(boolean computerWon) {
        if (computerWon) {
            computer++;
        } else {
            user = +1;
        }
    }

    public String toString() {
        return "I've won " + computer + ", you've won " + user + ".";
    }
}
