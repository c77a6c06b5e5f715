import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner scan = new Scanner(System.in);
		boolean running = true;
		while(running) {
			System.out.print("1) Square  2) Rectangle  0) Quit? ");
			int num = scan.nextInt();
			if(num == 1) {
				System.out.print("Width? ");
				Square sq = new Square(scan.nextDouble());
				System.out.println(sq);
			} else if(num == 2) {
				System.out.print("Width? ");
				double l = scan.nextDouble();
				System.out.print("Height? ");
				double b = scan.nextDouble();
				Rectangle rec = new Rectangle(l, b);
				System.out.println(rec);
			} else if(num == 0) {
				running = false;
			}
		}
		scan.close();
	}
}
