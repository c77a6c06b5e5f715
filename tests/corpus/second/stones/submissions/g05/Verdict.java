/** What the board thinks of a move. */
public enum Verdict {
    OK(""),
    NO_PILE("Pile must be 0 or 1"),
    BAD_AMOUNT("Stones: 1, 2 or 3"),
    TOO_MANY("Not enough stones left in that pile");

    final String text;

    Verdict(String text) {
        this.text = text;
    }
}
