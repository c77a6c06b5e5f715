public abstract class Shape implements Comparable<Shape>{
    public abstract double area();
    public abstract String name();

    //2 decimal places
    private String twoPlaces(double d){
        int hundredths=(int)(d*100);
        String end=""+hundredths%100;
        if(end.length()<2){
            end="0"+end;
        }
        return hundredths/100+"."+end;
    }
    public String toString(){
        return name()+" with area "+twoPlaces(area());
    }
    public int compareTo(Shape b){
        if(area()==b.area()){return 0;}
        if(area()>b.area()){return 1;}
        return -1;
    }
}
