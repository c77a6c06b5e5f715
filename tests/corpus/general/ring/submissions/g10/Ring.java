import java.util.ArrayList;
import java.util.Iterator;
import java.util.NoSuchElementException;

// circular list, only need to remember the newest one because newest.next is the oldest
public class Ring<T> implements Iterable<T> {

    private class Bead {
        private T item;
        private Bead next;
    }

    private Bead newest;
    private int beads;

    public void add(T item) {
        Bead b = new Bead();
        b.item = item;
        if (beads == 0) {
            b.next = b;
        } else {
            b.next = newest.next;
            newest.next = b;
        }
        newest = b;
        beads++;
    }

    public T take() {
        if (beads == 0) {
            throw new NoSuchElementException();
        }
        Bead oldest = newest.next;
        newest.next = oldest.next;
        beads--;
        if (beads == 0) newest = null;
        return oldest.item;
    }

    public boolean contains(T item) {
        if (beads == 0) return false;
        Bead b = newest.next;
        while (b != newest) {
            if (b.item.equals(item)) {
                return true;
            }
            b = b.next;
        }
        return false;
    }

    public int size() {
        return beads;
    }

    public Iterator<T> iterator() {
        ArrayList<T> temp = new ArrayList<T>();
        Bead b = newest;
        for (int i = 0; i < beads; i++) {
            b = b.next;
            temp.add(b.item);
        }
        return temp.iterator();
    }
}
