import java.util.HashMap;
import java.util.Iterator;
import java.util.NoSuchElementException;

// Works like the deli counter: everybody gets a ticket number
public class Ring<T> implements Iterable<T> {
    private final HashMap<Integer, T> waiting = new HashMap<>();
    private int nextTicket = 1;
    private int nowServing = 1;

    public Ring() {}

    public void add(T item) {
        waiting.put(nextTicket, item);
        nextTicket += 1;
    }

    public T take() {
        if (nowServing == nextTicket)
            throw new NoSuchElementException("nobody waiting");
        return waiting.remove(nowServing++);
    }

    public boolean contains(T item) { return waiting.containsValue(item); }

    public int size() { return nextTicket - nowServing; }

    public Iterator<T> iterator() {
        return new Iterator<>() {
            private int ticket = nowServing;

            @Override
            public boolean hasNext() {
                return ticket < nextTicket;
            }

            @Override
            public T next() {
                if (ticket >= nextTicket) throw new NoSuchElementException();
                return waiting.get(ticket++);
            }
        };
    }

    public static void main(String[] args) {
        Ring<String> r = new Ring<>();
        r.add("a"); r.add("b"); r.add("c");
        System.out.println(r.take());
        for (String s : r) System.out.println(s);
    }
}
