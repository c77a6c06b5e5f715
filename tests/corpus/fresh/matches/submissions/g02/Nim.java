import java.util.Scanner;
public class Nim {
  int piles[];
  int player;
  Nim(int n){
    piles=new int[n];
    populateEmptyBoard(1,6);
  }
  protected void populateEmptyBoard(int minMatches,int maxMatches){
    for(int i=0;i<piles.length;i++)
      piles[i]=(int)(Math.random()*maxMatches)+minMatches;
  }
  public boolean isValidMove(int whichPile,int numMatches){
    if(whichPile<0||whichPile>piles.length-1) return false;
    return numMatches>=1&&piles[whichPile]>=numMatches;
  }
  public void makeMove(int whichPile,int numMatches){
    piles[whichPile]=piles[whichPile]-numMatches;
  }
  public boolean isGameOver(){
    int t=0;
    for(int i=0;i<piles.length;i++) t+=piles[i];
    return t==0;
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
    Scanner k=new Scanner(System.in);
    Nim n=new Nim(3);
    do{
      System.out.println(n);
      System.out.println("what pile");
      int p=k.nextInt();
      System.out.println("how many");
      int m=k.nextInt();
      if(!n.isValidMove(p,m)){System.out.println("no");continue;}
      n.makeMove(p,m);
      n.player=(n.player+1)%2;
    }while(!n.isGameOver());
    n.player=(n.player+1)%2;
    System.out.println("player "+n.player+" won");
  }
}
