import java.util.*;
public class Nim{
  int[] piles;
  int player;
  public Nim(){
    piles=new int[3];
    populateEmptyBoard(1,5);
  }
  protected void populateEmptyBoard(int minMatches,int maxMatches){
    for(int i=0;i<piles.length;i++) piles[i]=minMatches+(int)(Math.random()*(1+maxMatches-minMatches));
  }
  public boolean isValidMove(int whichPile,int numMatches){
    return whichPile>=0&&whichPile<piles.length&&piles[whichPile]>=numMatches;
  }
  public void makeMove(int whichPile,int numMatches){
    piles[whichPile]-=numMatches;
  }
  public boolean isGameOver(){
    for(int x:piles) if(x>0) return false;
    return true;
  }
  public String toString(){
    String s="player "+player;
    for(int i=0;i<piles.length;i++){
      s+="\n"+i+" ";
      for(int j=0;j<piles[i];j++) s+="|";
    }
    return s;
  }
  public static void main(String[] a){
    Scanner s=new Scanner(System.in);
    Nim n=new Nim();
    while(!n.isGameOver()){
      System.out.println(n);
      System.out.println("pile");
      int p=s.nextInt();
      System.out.println("num");
      int m=s.nextInt();
      if(n.isValidMove(p,m)){
        n.makeMove(p,m);
        n.player=1-n.player;
      }
    }
    n.player=1-n.player;
    System.out.println(n.player+" won");
  }
}
