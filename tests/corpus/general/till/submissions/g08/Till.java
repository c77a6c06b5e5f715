import java.util.Scanner;
import java.text.DecimalFormat;

public class Till {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        DecimalFormat money = new DecimalFormat("0.00");
        int items=0;
        double price, percent=0, cost=0;
        System.out.println("Welcome to Quick Mart");

        while(true){
        System.out.println("1) Add  2) Discount  3) Bill  0) Quit");
        System.out.print("Choice? ");
        int choice=-1;
        if(keyboard.hasNextInt()) choice=keyboard.nextInt();
        else keyboard.next();

        if(choice==0) break;
        if(choice<0||choice>3) System.out.println("Error: choose from the menu");

        //ADD
        if(choice==1){
            do{
                System.out.print("Price? ");
                price=0;
                if(keyboard.hasNextDouble()){
                    price=keyboard.nextDouble();
                    items++;
                }
                else keyboard.next();
                if(price<0.01||price>1000) System.out.println("Error: bad price");
            }while(price<0.01||price>1000);
            cost+=price;
            System.out.println("Added.");
        }
        //DISCOUNT
        if(choice==2){
            do{
                System.out.print("Percent? ");
                percent=-1;
                if(keyboard.hasNextDouble()) percent=keyboard.nextDouble();
                else keyboard.next();
                if(percent<0||percent>100) System.out.println("Error: bad percent");
            }while(percent<0||percent>100);
        }
        //BILL
        if(choice==3){
            System.out.println("Items: "+items);
            System.out.println("Total: "+money.format(cost*(1-percent/100)));
        }
        }
        System.out.println("Goodbye.");
    }
}
