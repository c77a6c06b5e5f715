import java.util.Iterator;
import java.util.NoSuchElementException;

public class Ring<E> implements Iterable<E> {
    private Link<E> first;
    private Link<E> last;
    private int length;

    public void add(E item) {
        Link<E> fresh = new Link<>(item);
        if (last == null) {
            first = fresh;
            last = fresh;
        }
        else {
            last.after = fresh;
            last = fresh;
        }
        length = length + 1;
    }

    public E take() {
        if (first == null) {
            throw new NoSuchElementException("The ring is empty.");
        }
        E answer = first.value;
        first = first.after;
        length = length - 1;
        return answer;
    }

    public boolean contains(E item) {
        boolean found = false;
        Link<E> p = first;
        while (p != null && found == false) {
            found = item.equals(p.value);
            p = p.after;
        }
        return found;
    }

    public int size() {
        return length;
    }

    public Iterator<E> iterator() {
        return new LinkIterator<E>(first);
    }

    //////////////// helper classes ////////////////

    private static class Link<E> {
        private E value;
        private Link<E> after;
        Link(E value) { this.value = value; }
    }

    private static class LinkIterator<E> implements Iterator<E> {
        private Link<E> p;
        LinkIterator(Link<E> start) { p = start; }
        public boolean hasNext() { return p != null; }
        public E next() {
            if (p == null) throw new NoSuchElementException();
            E v = p.value;
            p = p.after;
            return v;
        }
    }
}
