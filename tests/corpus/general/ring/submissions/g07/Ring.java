import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;

/**
 * An actual ring! The dummy sits between the newest and the oldest.
 */
public class Ring<T> implements Iterable<T> {
    private Cell<T> dummy;
    private int howMany;

    public Ring() {
        dummy = new Cell<T>(null);
        Cell.join(dummy, dummy);
    }

    public void add(T item) {
        Cell<T> c = new Cell<T>(item);
        Cell.join(dummy.getLeft(), c);
        Cell.join(c, dummy);
        ++howMany;
    }

    public T take() {
        Cell<T> oldest = dummy.getRight();
        if (oldest == dummy) {
            throw new NoSuchElementException();
        }
        Cell.join(dummy, oldest.getRight());
        --howMany;
        return oldest.getThing();
    }

    public boolean contains(T item) {
        for (Cell<T> c = dummy.getLeft(); c != dummy; c = c.getLeft()) {
            if (Objects.equals(item, c.getThing())) return true;
        }
        return false;
    }

    public int size() {
        return howMany;
    }

    public Iterator<T> iterator() {
        return new Iterator<T>() {
            private Cell<T> at = dummy;
            public boolean hasNext() {
                return at.getRight() != dummy;
            }
            public T next() {
                if (!hasNext()) throw new NoSuchElementException();
                at = at.getRight();
                return at.getThing();
            }
        };
    }
}
