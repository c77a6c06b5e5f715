public class Rectangle extends Shape {

	private double width = 1;
	private double height = 1;

	public Rectangle(double width, double height) {
		setWidth(width);
		setHeight(height);
	}

	private void setWidth(double width) {
		if (width > 0) this.width = width;
		else throw new IllegalArgumentException("Width must be more than zero");
	}

	private void setHeight(double height) {
		if (height > 0) this.height = height;
		else throw new IllegalArgumentException("Height must be more than zero");
	}

	public double area() { return this.height * this.width; }

	public double perimeter() { return (this.height + this.width) * 2; }

	public String name() { return "rectangle"; }
}
