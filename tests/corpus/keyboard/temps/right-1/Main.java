import java.io.*;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
public class Main {
    static final String CYAN = "\u001B[36m", RESET = "\u001B[0m";
    public static void main(String[] args) throws IOException {
        System.setOut(new PrintStream(System.out, true, StandardCharsets.UTF_8));
        System.out.print("Temperature in " + (char) 176 + "C: ");
        double c = Double.parseDouble(new DataInputStream(System.in).readLine());
        DecimalFormat f = new DecimalFormat("0.0");
        System.out.println(f.format(c) + " °C \u2192 " + CYAN + f.format(c * 1.8 + 32) + RESET + " °F");
        if (c <= 0) System.out.println("❄ freezing");
        else { for (char h : Character.toChars(0x1F31E)) System.out.print(h); System.out.println(" above freezing"); }
    }
}
