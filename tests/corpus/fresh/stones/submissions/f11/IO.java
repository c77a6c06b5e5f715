import java.io.IOException;

/* Small input helper, like getchar in C. */
class IO {
    static void println(String text) {
        System.out.println(text);
    }

    static int readInt(String prompt) {
        System.out.print(prompt);
        String digits = "";
        try {
            for(int c = System.in.read(); c != '\n' && c != -1; c = System.in.read()) {
                digits += (char) c;
            }
        } catch(IOException e) {
            System.exit(1);
        }
        return Integer.parseInt(digits.trim());
    }
}
