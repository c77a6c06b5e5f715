public abstract class Shape implements Comparable<Shape> {
    public abstract String name();
    public abstract double area();

    public boolean biggerThan(Shape x){ return area() > x.area(); }

    public int compareTo(Shape x){
        return biggerThan(x) ? 1 : x.biggerThan(this) ? -1 : 0;
    }
    public String toString(){
        return String.format(name() + " with area %.2f", area());
    }
}
