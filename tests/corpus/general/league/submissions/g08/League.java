import java.nio.file.*;
import java.util.List;

public class League
{
   static String[] name = new String[500];
   static int[] w = new int[500], d = new int[500], l = new int[500];
   static int[] goalsFor = new int[500], diff = new int[500];
   static int size = 0;

   static int indexOf(String s)
   {
      for (int i = 0; i < size; i++)
         if (name[i].equals(s))
            return i;
      name[size] = s;
      return size++;
   }

   // true if team a goes above team b
   static boolean beats(int a, int b)
   {
      int pa = w[a]*3 + d[a], pb = w[b]*3 + d[b];
      return pa > pb
         || pa == pb && diff[a] > diff[b]
         || pa == pb && diff[a] == diff[b] && goalsFor[a] > goalsFor[b]
         || pa == pb && diff[a] == diff[b] && goalsFor[a] == goalsFor[b] && name[a].compareTo(name[b]) < 0;
   }

   public static void main(String[] args) throws Exception
   {
      if (args.length != 2) { System.out.println("ERROR: expected 2 arguments but got " + args.length); System.exit(-1); }
      if (Files.notExists(Paths.get(args[0]))) { System.out.println("ERROR: missing input"); System.exit(-1); }

      List<String> all = Files.readAllLines(Paths.get(args[0]));
      for (int k = 1; k < all.size(); k++)
      {
         String[] t = all.get(k).split(",");
         int h = indexOf(t[0]), a = indexOf(t[1]);
         int margin = Integer.parseInt(t[2]) - Integer.parseInt(t[3]);
         goalsFor[h] += Integer.parseInt(t[2]);
         goalsFor[a] += Integer.parseInt(t[3]);
         diff[h] += margin;
         diff[a] -= margin;
         if (margin == 0) { d[h]++; d[a]++; }
         else if (margin > 0) { w[h]++; l[a]++; }
         else { w[a]++; l[h]++; }
      }

      String[] output = new String[size + 1];
      output[0] = "pos,team,played,won,drawn,lost,diff,points";
      String leader = "none";
      for (int i = 0; i < size; i++)
      {
         int pos = 1;
         for (int j = 0; j < size; j++)
            if (beats(j, i)) pos++;
         if (pos == 1) leader = name[i];
         output[pos] = String.format("%d,%s,%d,%d,%d,%d,%d,%d", pos, name[i], w[i]+d[i]+l[i], w[i], d[i], l[i], diff[i], w[i]*3+d[i]);
      }
      Files.writeString(Paths.get(args[1]), String.join("\n", output) + "\n");
      System.out.printf("Matches: %d, teams: %d, leader: %s%n", all.size() - 1, size, leader);
   }
}
