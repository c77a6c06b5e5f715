class Twister { // same generator as the handout
    int[] m = new int[624]; int p;
    Twister(int seed) {
        m[0] = 19650218;
        for (int i = 1; i < 624; i++) m[i] = 1812433253 * (m[i-1] ^ m[i-1] >>> 30) + i;
        int i = 1;
        for (int k = 0; k < 1247; k++) {
            int x = m[i-1] ^ m[i-1] >>> 30;
            m[i] = k < 624 ? (m[i] ^ x * 1664525) + seed : (m[i] ^ x * 1566083941) - i;
            if (++i == 624) { m[0] = m[623]; i = 1; }
        }
        m[0] = 0x80000000;
    }
    int next() {
        int y = m[p] & 0x80000000 | m[(p+1) % 624] & 0x7fffffff;
        y = m[p] = m[(p+397) % 624] ^ y >>> 1 ^ (y & 1) * 0x9908b0df;
        p = (p + 1) % 624;
        y ^= y >>> 11; y ^= y << 7 & 0x9d2c5680; y ^= y << 15 & 0xefc60000;
        return y ^ y >>> 18;
    }
}
