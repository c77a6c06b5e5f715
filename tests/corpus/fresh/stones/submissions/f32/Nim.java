import java.util.*;

public class Nim{
    static Scanner inp = new Scanner(System.in);
    public static boolean playGame(){
        int[] p = new int[2];
        System.out.print("Stones for pile 0: ");
        p[0] = inp.nextInt();
        System.out.print("Stones for pile 1: ");
        p[1] = inp.nextInt();
        System.out.println();
        while(true){
            System.out.println("Pile 0: "+p[0]);
            System.out.println("Pile 1: "+p[1]);
            //same as the password lab
            for(int tries=0; tries<3; tries++){
                System.out.print("Which pile: ");
                int a = inp.nextInt();
                System.out.print("How many stones: ");
                int b = inp.nextInt();
                if(a>=0 && a<2 && b>0 && b<4 && p[a]>=b){
                    p[a]-=b;
                    break;}
                System.out.println("Invalid input!");}
            System.out.println();
            if(p[0]+p[1]==0){
                return false;}
            int c = 1;
            if(p[1]==0){
                c = 0;}
            p[c]--;
            System.out.println("I take 1 from pile "+c+"\n");
            if(p[0]+p[1]==0){
                return true;}}
    }
    public static void main(String[] args){
        int pc=0, me=0, loop=1;
        while(loop==1){
            if(playGame()){
                pc++;
                System.out.println("I win!\n");}
            else{
                me++;
                System.out.println("You win.\n");}
            System.out.println("I've won "+pc+", you've won "+me+".");
            System.out.print("Play again (0=no, 1=yes): ");
            loop = inp.nextInt();
            System.out.println();}
        System.out.println("Thanks for playing!");
    }
}
