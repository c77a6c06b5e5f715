public abstract class Shape implements Comparable<Shape> {
	public abstract double area();
	public abstract String name();

	@Override
	public int compareTo(Shape o) {
		// TODO Auto-generated method stub
		Double mine = area();
		return mine.compareTo(o.area());
	}

	@Override
	public String toString() {
		return name() + String.format(" with area %.2f", area());
	}
}
