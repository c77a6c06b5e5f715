import java.util.*;
public class Nim {
  public static void main(String[] args) {
    Scanner s=new Scanner(System.in);
    int w1=0; //computer
    int w2=0; //user
    session:
    for(;;){
      ArrayList<Integer> piles=new ArrayList<>();
      while(piles.size()<2){
        System.out.print("Stones for pile "+piles.size()+"? ");
        piles.add(s.nextInt());
      }
      boolean showIt=true;
      game:
      for(;;){
        if(showIt) System.out.print("\nPile 0: "+piles.get(0)+"\nPile 1: "+piles.get(1)+"\n");
        System.out.print("Which pile? ");
        int p=s.nextInt();
        System.out.print("How many stones? ");
        int n=s.nextInt();
        if(p<0||p>=piles.size()||n<=0||n>=4||piles.get(p)-n<0){
          System.out.println("Error: Invalid move! Try again.");
          showIt=false;
          continue game;
        }
        showIt=true;
        piles.set(p,piles.get(p)-n);
        if(Collections.max(piles)==0){
          w2++;
          System.out.print("\nYou win.\n");
          break game;
        }
        //copycat: same amount from the other pile if possible
        if(piles.get(1-p)>0) p=1-p;
        while(n>piles.get(p)) n--;
        piles.set(p,piles.get(p)-n);
        System.out.print("\nI take "+n+" from pile "+p+"\n");
        if(Collections.max(piles)==0){
          w1++;
          System.out.print("\nI win!\n");
          break game;
        }
      }
      System.out.print("\nI've won "+w1+", you've won "+w2+".\nPlay again (0=no, 1=yes)? ");
      int r=s.nextInt();
      System.out.println();
      if(r!=1) break session;
    }
    System.out.println("Thanks for playing!");
    s.close();
  }
}
