import java.util.Iterator;
import java.util.NoSuchElementException;

@SuppressWarnings("unchecked")
public class Ring<T> implements Iterable<T> {
    private static final int START_CAPACITY = 5;
    private Object[] slots = new Object[START_CAPACITY];
    private int read = 0;
    private int write = 0;
    private int used = 0;

    private int step(int i) {
        i++;
        if (i == slots.length) i = 0;
        return i;
    }

    private void resize() {
        Object[] bigger = new Object[slots.length * 2];
        for (int i = 0; i < used; i++) {
            bigger[i] = slots[read];
            read = step(read);
        }
        slots = bigger;
        read = 0;
        write = used;
    }

    public void add(T item) {
        if (used == slots.length) resize();
        slots[write] = item;
        write = step(write);
        used++;
    }

    public T take() {
        if (used == 0) throw new NoSuchElementException("take on empty ring");
        Object o = slots[read];
        read = step(read);
        used--;
        return (T) o;
    }

    public boolean contains(T item) {
        int p = read;
        for (int k = 0; k < used; k++) {
            if (slots[p].equals(item)) return true;
            p = step(p);
        }
        return false;
    }

    public int size() {
        return used;
    }

    public Iterator<T> iterator() {
        return new RingIterator();
    }

    class RingIterator implements Iterator<T> {
        private int p = read;

        public boolean hasNext() {
            return p != write;
        }

        public T next() {
            if (!hasNext()) throw new NoSuchElementException();
            T result = (T) slots[p];
            p = step(p);
            return result;
        }
    }
}
