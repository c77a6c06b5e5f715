public class Rectangle extends Shape{
    private double side1;
    private double side2;
    public Rectangle(double s1,double s2){
        side1=s1;
        side2=s2;
        if(side1<=0||side2<=0){
            throw new IllegalArgumentException("invalid");
        }
    }
    public double area(){return side1*side2;}
    public double perimeter(){return side1+side2+side1+side2;}
    public String name(){return "rectangle";}
}
