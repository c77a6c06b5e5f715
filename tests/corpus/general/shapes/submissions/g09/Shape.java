public abstract class Shape implements Comparable<Shape> {

	public double area() {
		return 0;
	}

	public String name() {
		return "shape";
	}

	public int compareTo(Shape another) {
		return Double.valueOf(area()).compareTo(Double.valueOf(another.area()));
	}

	public String toString() {
		String text = name();
		text += " with area ";
		text += String.format("%1.2f", area());
		return text;
	}
}
