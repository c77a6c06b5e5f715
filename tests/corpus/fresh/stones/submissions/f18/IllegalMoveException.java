/** Thrown for a move that breaks the rules. */
public class IllegalMoveException extends RuntimeException {
    public IllegalMoveException(String reason) {
        super(reason);
    }
}
