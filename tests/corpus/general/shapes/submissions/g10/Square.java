public class Square extends Rectangle{
    public Square(double s1){
        super(s1,s1);
    }
    public String name(){return "square";}
}
