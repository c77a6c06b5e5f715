public class Rectangle extends Shape {
    double across;
    double down;
    public Rectangle(double across, double down){
        if (across <= 0) throw new IllegalArgumentException("width");
        if (down <= 0) throw new IllegalArgumentException("height");
        this.across = across; this.down = down;
    }
    public String name(){ return "rectangle"; }
    public double area(){ return down * across; }
    public double perimeter(){ return 2.0 * (down + across); }
}
