import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;

/** A queue in an array that wraps round. */
public class Ring<T> implements Iterable<T> {
    private Object[] items = new Object[4];
    private int first;
    private int size;

    public void add(T item) {
        if (size == items.length) {
            Object[] larger = new Object[2 * size];
            for (int index = 0; index < size; index++) {
                larger[index] = at(index);
            }
            items = larger;
            first = 0;
        }
        items[(first + size) % items.length] = item;
        size++;
    }

    public T take() {
        if (size == 0) {
            throw new NoSuchElementException();
        }
        T item = at(0);
        first = (first + 1) % items.length;
        size--;
        return item;
    }

    public boolean contains(T item) {
        for (int index = 0; index < size; index++) {
            if (at(index).equals(item)) {
                return true;
            }
        }
        return false;
    }

    public int size() {
        return size;
    }

    @Override
    public Iterator<T> iterator() {
        return IntStream.range(0, size).mapToObj(this::at).iterator();
    }

    @SuppressWarnings("unchecked")
    private T at(int index) {
        return (T) items[(first + index) % items.length];
    }
}
