import java.util.Scanner;

// everything is in here, I couldnt get separate files to run

abstract class Shape implements Comparable<Shape> {
    public abstract double area();
    public abstract String name();
    public String toString() {
        return String.format("%s with area %.2f", this.name(), this.area());
    }
    public int compareTo(Shape s2) {
        int r = 0;
        if (this.area() > s2.area()) r = 1;
        if (this.area() < s2.area()) r = -1;
        return r;
    }
}

class Rectangle extends Shape {
    private double theArea;
    private double thePerimeter;
    public Rectangle(double x, double y) {
        if (x <= 0.0 || y <= 0.0) throw new IllegalArgumentException("too small");
        theArea = x * y;
        thePerimeter = x + y + x + y;
    }
    public double area() { return theArea; }
    public double perimeter() { return thePerimeter; }
    public String name() { return "rectangle"; }
}

class Square extends Rectangle {
    public Square(double x) { super(x, x); }
    public String name() { return "square"; }
}

public class Main {
    public static void main(String[] args) {
        go(new Scanner(System.in));
    }

    public static void go(Scanner kb) {
        System.out.print("1) Square  2) Rectangle  0) Quit? ");
        String c = kb.next();
        if (c.equals("0")) return;
        System.out.print("Width? ");
        double x = Double.valueOf(kb.next());
        if (c.equals("1")) {
            System.out.println(new Square(x));
        } else {
            System.out.print("Height? ");
            double y = Double.valueOf(kb.next());
            System.out.println(new Rectangle(x, y));
        }
        go(kb); // again
    }
}
