public class Square extends Rectangle
{
    public Square(double theSide)
    {
        super(theSide, theSide);
    }

    public String name()
    {
        return "square";
    }
}
