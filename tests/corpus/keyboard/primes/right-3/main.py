from multiprocessing import Pool
from math import isqrt
import time, sys
def prime(k):
    return all(k % d for d in range(2, isqrt(k) + 1))
if __name__ == "__main__":
    n = int(input("Limit: "))
    print("Result", flush=True)
    t = time.perf_counter()
    with Pool(2) as p:
        c = sum(p.map(prime, range(2, n + 1)))
    print("Primes:", c)
    sys.stderr.write(f"{time.perf_counter() - t:.3f}s\n")
