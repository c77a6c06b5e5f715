import java.util.*;

public class Ring<T> implements Iterable<T>{
   private T[] a;
   private int lo,hi; //items are a[lo] .. a[hi-1]

   @SuppressWarnings("unchecked")
   private T[] make(int len){ return (T[])new Object[len]; }

   public Ring(){
      a=make(10);
   }
   public void add(T item){
      if(hi==a.length){
         int s=size();
         T[] b=make(s*2+10);
         System.arraycopy(a,lo,b,0,s);
         a=b; lo=0; hi=s;
         //System.out.println("resized to "+a.length);
      }
      a[hi++]=item;
   }
   public T take(){
      if(lo>=hi) throw new NoSuchElementException("empty");
      return a[lo++];
   }
   public boolean contains(T item){
      return view().contains(item);
   }
   public int size(){
      return hi-lo;
   }
   public Iterator<T> iterator(){
      return view().iterator();
   }
   private List<T> view(){
      return Arrays.asList(a).subList(lo,hi);
   }
   public String toString(){
      return view().toString();
   }
}
