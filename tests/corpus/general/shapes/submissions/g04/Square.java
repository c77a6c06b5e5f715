public class Square extends Rectangle {

	public Square(double length) {
		super(length, length);
		// TODO Auto-generated constructor stub
	}

	@Override
	public String name() {
		return "square";
	}
}
