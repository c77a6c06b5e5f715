public class Rectangle extends Shape {
	protected double length;
	protected double breadth;

	public Rectangle(double length, double breadth) {
		super();
		if(length <= 0 && breadth <= 0) {
			throw new IllegalArgumentException("Sides must be positive");
		}
		this.length = length;
		this.breadth = breadth;
	}

	public double getLength() { return length; }
	public double getBreadth() { return breadth; }

	@Override
	public double area() {
		return getLength()*getBreadth();
	}

	public double perimeter() {
		return (getLength()+getBreadth())*2;
	}

	@Override
	public String name() {
		return "rectangle";
	}
}
