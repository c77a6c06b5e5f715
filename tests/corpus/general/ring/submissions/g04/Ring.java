import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

public class Ring<T> implements Iterable<T> {
	private List<T> stuff;
	private int start;

	public Ring(){
		stuff = new ArrayList<T>();
		start = 0;
	}

	public int size(){
		return stuff.size()-start;
	}

	public void add(T item){
		stuff.add(item);
	}

	// remove(0) was too slow so I move start along instead
	public T take(){
		if(start==stuff.size()){
			throw new NoSuchElementException("Empty!");
		}
		start++;
		return stuff.get(start-1);
	}

	public boolean contains(T item){
		return stuff.indexOf(item) != -1;
	}

	public Iterator<T> iterator(){
		return stuff.listIterator(start);
	}
}
