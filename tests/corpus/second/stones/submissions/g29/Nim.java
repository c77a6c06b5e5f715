import java.io.*;

public class Nim {
    static StreamTokenizer tokens = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static PrintWriter out = new PrintWriter(System.out);

    /** Shows a prompt and reads a number. */
    static int request(String prompt) throws IOException {
        out.print(prompt);
        out.flush();
        if (tokens.nextToken() != StreamTokenizer.TT_NUMBER) throw new IOException("expected a number");
        return (int) tokens.nval;
    }

    /** Prints one line. */
    static void line(String text) {
        out.print(text + "\r\n");
    }

    /** Plays once; the result is true if the machine wins. */
    static boolean playGame() throws IOException {
        int[] heaps = {request("Stones for pile 0? "), request("Stones for pile 1? ")};
        while (true) {
            line("");
            line("Pile 0: " + heaps[0]);
            line("Pile 1: " + heaps[1]);
            int heap = request("Which pile? ");
            int take = request("How many stones? ");

            // only ask again for the part that was wrong
            while (true) {
                if (heap < 0 || heap > 1 || heaps[heap] == 0) {
                    line("Nothing to take in pile " + heap + ", so start the move over.");
                    heap = request("New pile number: ");
                    take = request("New amount: ");
                } else if (take < 1 || take > 3 || take > heaps[heap]) {
                    line("The pile is fine but " + take + " is not.");
                    take = request("New amount: ");
                } else {
                    break;
                }
            }
            heaps[heap] -= take;
            line("");
            if (heaps[0] + heaps[1] == 0) return false;

            // answer so that the two moves add up to four where possible
            if (heaps[heap] == 0) heap = 1 - heap;
            take = Math.min(4 - take, heaps[heap]);
            heaps[heap] -= take;
            line("I take " + take + " from pile " + heap);
            if (heaps[0] + heaps[1] == 0) {
                line("");
                return true;
            }
        }
    }

    /** Entry point. */
    public static void main(String[] args) throws IOException {
        int machine = 0, human = 0, again;
        do {
            if (playGame()) { machine++; line("I win!"); }
            else { human++; line("You win."); }
            line("");
            line("I've won " + machine + ", you've won " + human + ".");
            again = request("Play again (0=no, 1=yes)? ");
            line("");
        } while (again == 1);
        line("Thanks for playing!");
        out.close();
    }
}
