import java.math.BigDecimal;
import java.math.RoundingMode;

/** The lecture said never use double for money. */
public class Basket {
    private BigDecimal sum = BigDecimal.ZERO;
    private BigDecimal percent = BigDecimal.ZERO;
    private int items;

    public void put(BigDecimal price) {
        sum = sum.add(price);
        items++;
    }

    public void setPercent(BigDecimal percent) {
        this.percent = percent;
    }

    @Override
    public String toString() {
        BigDecimal saving = sum.multiply(percent).movePointLeft(2);
        return "Items: " + items + "\nTotal: " + sum.subtract(saving).setScale(2, RoundingMode.HALF_UP);
    }
}
