import java.io.*;

public class Main {
  public static void main(String[] args) throws IOException {
    BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    for (;;) {
      System.out.print("1) Square  2) Rectangle  0) Quit? ");
      String line = br.readLine();
      if (line == null || line.trim().equals("0")) break;
      boolean sq = line.trim().equals("1");
      String[] questions = {"Width? ", "Height? "};
      double[] dims = new double[sq ? 1 : 2];
      for (int i = 0; i < dims.length; i++) {
        System.out.print(questions[i]);
        dims[i] = Double.parseDouble(br.readLine());
      }
      Shape result = sq ? new Square(dims[0]) : new Rectangle(dims[0], dims[1]);
      System.out.println(result);
    }
  }
}
