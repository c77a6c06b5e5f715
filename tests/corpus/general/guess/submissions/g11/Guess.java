import java.util.Random;
import java.util.Scanner;
public class Guess {
static Scanner scan=new Scanner(System.in);
static int g=0; //games
static int t=0; //tries
static int b=-1; //best

static void p(String s){ System.out.println(s); }

static void start(){
    int n=new Random().nextInt(1,101);
    int before=t;
    p("I have picked a number from 1 to 100.");
    for(;;){
        System.out.print("Your guess: ");
        long u=scan.nextLong();
        scan.nextLine(); // eat the newline
        if(u>=1&&u<=100){
            t++;
            if(u==n) break;
            else if(u<n) p("Go higher.");
            else p("Go lower.");
        } else p("Guesses go from 1 up to 100.");
    }
    int took=t-before;
    g++;
    if(b==-1||took<b) b=took;
    if(took!=1) p("You found it in "+took+" tries!");
    else p("You found it in 1 try!");
    System.out.print("Another game? ");
    String w=scan.nextLine();
    p("");
    if(Character.toLowerCase(w.charAt(0))=='y') start();
}

public static void main(String args[]){
    start();
    int tenths=(t*20+g)/(2*g);
    p("Games played: "+g);
    p("Total tries: "+t);
    p("Mean tries: "+tenths/10+"."+tenths%10);
    p("Best game: "+b);
}
}
