public class Square extends Rectangle
{
  public Square(double p)
  {
    super(p, p);
  }
}
