import java.io.*;
import java.text.*;
import static java.lang.System.*;
public class Main {
    static String line() throws IOException {
        String s = "";
        for (int c; (c = in.read()) != '\n' && c != -1; ) s += (char) c;
        return s;
    }
    static public void main(String args[]) throws Exception {
        out.append("Price: ");
        double p = NumberFormat.getInstance().parse(line()).doubleValue();
        out.format("Quantity: ");
        p *= Integer.decode(line());
        PrintStream old = out;
        ByteArrayOutputStream b = new ByteArrayOutputStream();
        setOut(new PrintStream(b));
        out.println(MessageFormat.format("Total: ${0,number,#,##0.00}", p));
        setOut(old);
        out.print(b + "Thank you\r\n");
    }
}
