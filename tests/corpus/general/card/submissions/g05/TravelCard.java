public class TravelCard {
    private String cardLabel;
    private int cardBalance;
    private int[] cardFares;

    //constructor
    public TravelCard(String label, int cents){
        cardLabel=label;
        cardBalance=cents;
        cardFares=new int[0];
    }
    //getters
    public int getBalance(){
        return cardBalance;
    }
    public int[] getFares(){
        return cardFares;
    }
    //other methods
    public int topUp(int cents){
        if(cents<=0){
            throw new IllegalArgumentException("must be positive");
        }
        int extra=cardBalance+cents-15000;
        if(extra>0){
            cents=cents-extra;
        }
        cardBalance=cardBalance+cents;
        return cents;
    }
    public boolean ride(int zones){
        int fare=160+zones*45;
        if(cardBalance>=fare){
            //make the array one bigger
            int[] temp=new int[cardFares.length+1];
            for(int i=0;i<cardFares.length;i++){
                temp[i]=cardFares[i];
            }
            temp[temp.length-1]=fare;
            cardFares=temp;
            cardBalance=cardBalance-fare;
            return true;
        }
        else{
            return false;
        }
    }
    public double averageFare(){
        if(cardFares.length==0){
            return 0.0;
        }
        double total=0;
        for(int i=0;i<cardFares.length;i++){
            total=total+cardFares[i];
        }
        return total/cardFares.length;
    }
    public int moveBalanceTo(TravelCard other){
        int result=0;
        if(cardBalance!=0){
            result=other.topUp(cardBalance);
        }
        cardBalance=cardBalance-result;
        return result;
    }
    public String toString(){
        return "Card "+cardLabel+": balance "+cardBalance/100+"."+String.format("%02d",cardBalance%100)+", rides "+cardFares.length;
    }
}
