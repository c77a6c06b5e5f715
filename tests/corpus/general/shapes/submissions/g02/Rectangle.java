public class Rectangle extends Shape
{
    private double myWidth;
    private double myHeight;

    public Rectangle(double theWidth, double theHeight)
    {
        if (theWidth > 0 && theHeight > 0)
        {
            myWidth = theWidth;
            myHeight = theHeight;
        }
        else
            throw new IllegalArgumentException();
    }

    public String name()
    {
        return "rectangle";
    }

    public double area()
    {
        return myWidth * myHeight;
    }

    public double perimeter()
    {
        return 2 * myWidth + 2 * myHeight;
    }
}
