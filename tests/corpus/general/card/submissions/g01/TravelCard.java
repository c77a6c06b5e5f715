public class TravelCard
{
    private String myName;
    private int myMoney;
    private String trips;   // one digit per trip, eg "1421"

    public TravelCard(String label, int cents)
    {
        myName = label;
        myMoney = cents;
        trips = "";
    }

    private static int price(int z)
    {
        return z * 45 + 160;
    }

    public int getBalance() { return myMoney; }

    public int topUp(int cents)
    {
        if (cents < 1)
            throw new IllegalArgumentException();
        int before = myMoney;
        myMoney = myMoney + cents;
        if (myMoney > 15000)
            myMoney = 15000;
        return myMoney - before;
    }

    public boolean ride(int zones)
    {
        if (myMoney - price(zones) >= 0)
        {
            myMoney = myMoney - price(zones);
            trips = trips + zones;
            return true;
        }
        return false;
    }

    public int[] getFares()
    {
        int[] ans = new int[trips.length()];
        for (int i = 0; i < ans.length; i++)
            ans[i] = price(trips.charAt(i) - '0');
        return ans;
    }

    public double averageFare()
    {
        if (trips.equals("")) return 0;
        double t = 0;
        for (int f : getFares()) t += f;
        return t / trips.length();
    }

    public int moveBalanceTo(TravelCard other)
    {
        if (myMoney == 0) return 0;  // topUp doesnt like 0
        int went = other.topUp(myMoney);
        myMoney -= went;
        return went;
    }

    public String toString()
    {
        return "Card " + myName + ": balance " + myMoney / 100 + "." + myMoney / 10 % 10 + myMoney % 10
            + ", rides " + trips.length();
    }
}
