import java.util.Scanner;

public class Nim
    {
    static Scanner tty = new Scanner( System.in );

    static boolean playGame( )
        {
        int n[] = new int[ 2 ];
        for ( int i = 0; i < 2; i++ )
            {
            System.out.print( "Stones for pile " + i + "? " );
            n[ i ] = tty.nextInt( );
            }
        System.out.println( );
        while ( true )
            {
            for ( int i = 0; i < 2; i++ )
                System.out.println( "Pile " + i + ": " + n[ i ] );
            int p, k;
            while ( true )
                {
                System.out.print( "Which pile? " );
                p = tty.nextInt( );
                System.out.print( "How many stones? " );
                k = tty.nextInt( );
                if ( p >= 0 && p <= 1 && k >= 1 && k <= 3 && k <= n[ p ] ) break;
                System.out.println( "This move is not permitted." );
                }
            n[ p ] -= k;
            System.out.println( );
            if ( n[ 0 ] + n[ 1 ] == 0 ) return false;
            // machine is greedy
            p = n[ 1 ] > n[ 0 ] ? 1 : 0;
            k = n[ p ] > 3 ? 3 : n[ p ];
            n[ p ] -= k;
            System.out.println( "From pile " + p + " I take " + k + "\n" );
            if ( n[ 0 ] + n[ 1 ] == 0 ) return true;
            }
        }

    public static void main( String[] args )
        {
        int a = 0, b = 0, c;
        do  {
            boolean v = playGame( );
            if ( v ) a++; else b++;
            System.out.println( v ? "I win!" : "You win." );
            System.out.println( "\nI've won " + a + ", you've won " + b + "." );
            System.out.print( "Play again (0=no, 1=yes)? " );
            c = tty.nextInt( );
            System.out.println( );
            } while ( c == 1 );
        System.out.println( "Thanks for playing!" );
        }
    }
