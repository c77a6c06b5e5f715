import java.util.*;
public class Nim
{
  static Scanner s=new Scanner(System.in);
  static boolean playGame()
  {
    System.out.print("Stones for pile 0? ");
    int a=s.nextInt();
    System.out.print("Stones for pile 1? ");
    int b=s.nextInt();
    System.out.println();
    boolean mine=false;
    while(a+b>0)
    {
      if(mine)
      {
        if(a>0){a--;System.out.println("I take 1 from pile 0");}
        else{b--;System.out.println("I take 1 from pile 1");}
        System.out.println();
        mine=false;
      }
      else
      {
        System.out.println("Pile 0: "+a+", Pile 1: "+b);
        System.out.print("Which pile? ");
        int p=s.nextInt();
        System.out.print("How many stones? ");
        int n=s.nextInt();
        if(n>0&&n<4&&p==0&&n<=a){a-=n;mine=true;}
        else if(n>0&&n<4&&p==1&&n<=b){b-=n;mine=true;}
        else System.out.println("not allowed");
        System.out.println();
      }
    }
    return !mine;
  }
  public static void main(String[] args)
  {
    int c=0,h=0,g=1;
    while(g==1)
    {
      if(playGame()){c++;System.out.println("I win!");}
      else{h++;System.out.println("You win.");}
      System.out.print("\nI've won "+c+", you've won "+h+".\nPlay again (0=no, 1=yes)? ");
      g=s.nextInt();
      System.out.println();
    }
    System.out.println("Thanks for playing!");
  }
}
