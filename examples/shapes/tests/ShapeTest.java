import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeTest {
    @ParameterizedTest
    @CsvSource({"2, 3, 6", "0.5, 4, 2", "7, 7, 49"})
    void area(double width, double height, double area) {
        assertEquals(area, new Rectangle(width, height).area(), 1e-9);
    }

    @Test
    void perimeter() {
        assertEquals(10, new Rectangle(2, 3).perimeter(), 1e-9);
    }

    @Test
    void refusesASideOfZero() {
        assertThrows(IllegalArgumentException.class, () -> new Rectangle(0, 3));
        assertThrows(IllegalArgumentException.class, () -> new Rectangle(3, 0));
    }

    @Test
    void aSquareIsARectangleWithItsOwnName() {
        Rectangle square = new Square(3);
        assertEquals("square with area 9.00", square.toString());
    }

    @Test
    void secretOrder() {
        Shape small = new Square(1.25);
        assertTrue(small.compareTo(new Rectangle(1.25, 1.5)) < 0);
    }
}
