import java.util.Scanner;
public class Main{
    public static void main(String args[]){
        Scanner s=new Scanner(System.in);
        int n=9;
        double a,b;
        while(n!=0){
            System.out.print("1) Square  2) Rectangle  0) Quit? ");
            n=s.nextInt();
            if(n==1){
                System.out.print("Width? ");
                a=s.nextDouble();
                System.out.println(""+new Square(a));
            }
            if(n==2){
                System.out.print("Width? ");
                a=s.nextDouble();
                System.out.print("Height? ");
                b=s.nextDouble();
                System.out.println(""+new Rectangle(a,b));
            }
        }
    }
}
