import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;

/* two stack trick from recitation */
public class Ring<T> implements Iterable<T> {
  private ArrayList<T> inbox = new ArrayList<>();
  private ArrayList<T> outbox = new ArrayList<>();

  public void add(T item) {
    inbox.add(item);
  }

  public T take() throws NoSuchElementException {
    if (size() == 0) {
      throw new NoSuchElementException();
    }
    if (outbox.isEmpty()) {
      while (!inbox.isEmpty()) {
        outbox.add(pop(inbox));
      }
    }
    return pop(outbox);
  }

  private T pop(ArrayList<T> stack) {
    return stack.remove(stack.size() - 1);
  }

  public boolean contains(T item) {
    return inbox.contains(item) || outbox.contains(item);
  }

  public int size() {
    return inbox.size() + outbox.size();
  }

  @Override
  public Iterator<T> iterator() {
    ArrayList<T> all = new ArrayList<>(outbox);
    Collections.reverse(all);
    all.addAll(inbox);
    return all.iterator();
  }
}
