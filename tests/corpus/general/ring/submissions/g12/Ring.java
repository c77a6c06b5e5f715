import java.util.Iterator;
import java.util.NoSuchElementException;

public class Ring<T> implements Iterable<T> {
  private Box before = new Box(); // header, holds nothing
  private Box end = before;
  private int total = 0;

  public void add(T item) {
    total++;
    end.link = new Box();
    end = end.link;
    end.content = item;
  }

  public T take() {
    total--;
    if (before.link == null) {
      throw new NoSuchElementException("no items");
    }
    before = before.link; // the old first box is the header now
    return before.content;
  }

  public int size() { return total; }

  public boolean contains(T item) {
    Box b = before;
    while (b.link != null) {
      b = b.link;
      if (item.equals(b.content)) { return true; }
    }
    return false;
  }

  public Iterator<T> iterator() {
    class It implements Iterator<T> {
      private Box b = before;
      public boolean hasNext() { return b.link != null; }
      public T next() {
        if (b.link == null) { throw new NoSuchElementException(); }
        b = b.link;
        return b.content;
      }
    }
    return new It();
  }

  private class Box {
    private T content;
    private Box link;
  }
}
