public class Computer implements Player {
    public void move(int[] piles) {
        try {
            Thread.sleep(120); // pretend to think
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        // wear down the smaller pile first
        int pile = piles[1] == 0 || (piles[0] > 0 && piles[0] < piles[1]) ? 0 : 1;
        int stones = Math.min(piles[pile], 3);
        piles[pile] -= stones;
        System.out.println("I take " + stones + " from pile " + pile);
    }
}
