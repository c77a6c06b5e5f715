import java.util.Iterator;
import java.util.NoSuchElementException;

public class Ring<T> implements Iterable<T> {

    private class Node {
        T data;
        Node next;
        Node(T d) { data = d; }
    }

    private Node head, tail;
    private int count;

    public Ring() {
        head = null;
        tail = null;
        count = 0;
    }

    // goes on the end
    public void add(T item) {
        Node n = new Node(item);
        if (head == null) {
            head = n;
        } else {
            tail.next = n;
        }
        tail = n;
        count++;
    }

    // comes off the front
    public T take() {
        if (head == null) throw new NoSuchElementException("ring is empty");
        T d = head.data;
        head = head.next;
        count--;
        return d;
    }

    public boolean contains(T item) {
        for (T x : this)
            if (x.equals(item)) return true;
        return false;
    }

    public int size() { return count; }

    public Iterator<T> iterator() { return new Walker(); }

    private class Walker implements Iterator<T> {
        private Node cur = head;
        public boolean hasNext() { return cur != null; }
        public T next() {
            if (cur == null) throw new NoSuchElementException();
            T d = cur.data;
            cur = cur.next;
            return d;
        }
    }
}
