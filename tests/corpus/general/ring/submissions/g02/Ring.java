import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;

public class Ring<T> implements Iterable<T>
{
    private T[] buf;
    private int front;
    private int back;
    private int n;

    @SuppressWarnings("unchecked")
    public Ring()
    {
        buf = (T[]) new Object[8];
    }

    public void add(T item)
    {
        if (n == buf.length)
        {
            // out of room, double it
            buf = Arrays.copyOf(buf, n * 2);
            front = 0;
            back = n;
        }
        buf[back] = item;
        back = (back + 1) % buf.length;
        n++;
    }

    public T take()
    {
        if (n < 1)
            throw new NoSuchElementException("nothing to take");
        T t = buf[front];
        buf[front] = null;
        front = (front + 1) % buf.length;
        n--;
        return t;
    }

    public boolean contains(T item)
    {
        for (T t : buf)
        {
            if (t != null && t.equals(item))
                return true;
        }
        return false;
    }

    public int size()
    {
        return n;
    }

    public Iterator<T> iterator()
    {
        return new Iterator<T>()
        {
            int seen = 0;
            public boolean hasNext() { return seen < n; }
            public T next()
            {
                if (!hasNext()) throw new NoSuchElementException();
                return buf[(front + seen++) % buf.length];
            }
        };
    }
}
