import java.util.Iterator;
import java.util.NoSuchElementException;

/**
 * Lab 9: ring buffer.
 * @param <Item> what is stored
 */
public class Ring<Item> implements Iterable<Item> {

	private Object[] q;
	private int out; // next to leave
	private int in;  // next free slot, one slot always stays free

	/** Makes an empty ring. */
	public Ring() {
		q = new Object[3];
	}

	/** Number of items. */
	public int size() {
		if (in >= out)
			return in - out;
		else
			return q.length - out + in;
	}

	/** Adds at the back. */
	public void add(Item item) {
		if (size() == q.length - 1)
			rebuild(q.length * 3);
		q[in] = item;
		in = (in + 1) % q.length;
	}

	/** Removes from the front. */
	@SuppressWarnings("unchecked")
	public Item take() {
		if (in == out)
			throw new NoSuchElementException("Ring underflow");
		Item it = (Item) q[out];
		q[out] = null;
		out = (out + 1) % q.length;
		if (q.length > 27 && size() < q.length / 9)
			rebuild(q.length / 3);
		return it;
	}

	/** Linear search. */
	public boolean contains(Item item) {
		Iterator<Item> it = iterator();
		while (it.hasNext())
			if (it.next().equals(item))
				return true;
		return false;
	}

	private void rebuild(int cap) {
		Object[] r = new Object[cap];
		int j = 0;
		for (Item it : this)
			r[j++] = it;
		q = r;
		out = 0;
		in = j;
	}

	@Override
	public Iterator<Item> iterator() {
		return new Iterator<Item>() {
			int i = out;

			public boolean hasNext() {
				return i != in;
			}

			@SuppressWarnings("unchecked")
			public Item next() {
				if (i == in)
					throw new NoSuchElementException();
				Item it = (Item) q[i];
				i = (i + 1) % q.length;
				return it;
			}
		};
	}
}
