import sys
sys.setrecursionlimit(10 ** 6)
def total(n):
    """
    >>> total(3)
    6
    """
    return n and n + total(n - 1)
if __name__ == "__main__":
    import doctest
    doctest.testmod()
    n = int(input("n: "))
    print("Sum 1.." + str(n), "=", total(n))
