import java.math.*;
import java.text.*;
import java.util.*;
public class Main {
    public static void main(String[] args) {
        Locale.setDefault(Locale.GERMANY);
        var in = new Scanner(System.in).useLocale(Locale.US);
        System.out.print("Price: ");
        BigDecimal p = in.nextBigDecimal();
        System.out.print("Quantity: ");
        p = p.multiply(new BigDecimal(in.nextBigInteger()));
        System.out.print("""
            Total: %s
            Thank you
            """.formatted(NumberFormat.getCurrencyInstance(Locale.US).format(p)));
    }
}
