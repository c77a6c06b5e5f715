import java.util.ArrayList;
import java.util.Iterator;
import java.util.NoSuchElementException;

// never has to copy anything, just hooks on another page
public class Ring<T> implements Iterable<T> {
    static final int PAGE = 16;

    private class Page {
        private ArrayList<T> rows = new ArrayList<>(PAGE);
        private Page nextPage;
    }

    private Page reading = new Page();
    private Page writing = reading;
    private int row = 0;
    private int added = 0, taken = 0;

    public void add(T item) {
        writing.rows.add(item);
        added++;
        if (writing.rows.size() == PAGE) {
            writing.nextPage = new Page();
            writing = writing.nextPage;
        }
    }

    public T take() {
        if (added == taken) throw new NoSuchElementException("Nothing left");
        T thing = reading.rows.get(row);
        row++; taken++;
        if (row == PAGE) {
            reading = reading.nextPage;
            row = 0;
        }
        return thing;
    }

    private ArrayList<T> everything() {
        ArrayList<T> list = new ArrayList<>();
        int from = row;
        for (Page p = reading; p != null; p = p.nextPage) {
            for (int i = from; i < p.rows.size(); i++) list.add(p.rows.get(i));
            from = 0;
        }
        return list;
    }

    public boolean contains(T item) {
        return everything().contains(item);
    }

    public Iterator<T> iterator() {
        return everything().iterator();
    }

    public int size() {
        return added - taken;
    }
}
