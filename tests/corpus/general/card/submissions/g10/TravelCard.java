import java.util.LinkedList;
import java.util.List;

public class TravelCard
{
  private String lbl;
  private int amt;
  private int rides;
  private List<Integer> paid;

  public TravelCard(String label, int cents)
  {
    lbl = label;
    amt = cents;
    rides = 0;
    paid = new LinkedList<Integer>();
  }

  public int getBalance()
  { return amt; }

  public boolean ride(int zones)
  {
    int cost = 45 * zones;
    cost += 160;
    rides++;
    if (cost > amt)
    {
      //System.out.println("not enough");
      return false;
    }
    amt -= cost;
    paid.add(cost);
    return true;
  }

  public int topUp(int cents)
  {
    if (cents <= 0) throw new IllegalArgumentException("error");
    int start = amt;
    amt = Math.min(amt + cents, 15000);
    return amt - start;
  }

  public int moveBalanceTo(TravelCard other)
  {
    int gap = 15000 - other.amt;
    int send = amt;
    if (send > gap) send = gap;
    other.amt += send;
    amt -= send;
    return send;
  }

  public int[] getFares()
  {
    return paid.stream().mapToInt(i -> i).toArray();
  }

  public double averageFare()
  {
    if (paid.size() == 0) return 0;
    double tot = 0;
    for (int p : paid) tot += p;
    return tot / paid.size();
  }

  public String toString()
  {
    return "Card " + lbl + ": balance " + String.format("%.2f", amt / 100.0) + ", rides " + rides;
  }
}
