public class Square extends Rectangle {
    public Square(double edge){ super(edge, edge); }
    public String name(){ return "square"; }
    public double perimeter(){ return 4 * across; }
}
