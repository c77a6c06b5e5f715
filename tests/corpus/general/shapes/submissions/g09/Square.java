public class Square extends Rectangle {

	private double side;

	public Square(double side) {
		super(side, side);
		this.side = side;
	}

	public double area() { return Math.pow(side, 2); }

	public double perimeter() { return side * 4; }

	public String name() { return "square"; }
}
