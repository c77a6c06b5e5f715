import logging, sys, traceback
logging.basicConfig(level=logging.DEBUG, format="%(asctime)s %(message)s")
out = logging.getLogger("out")
out.propagate = False
out.addHandler(logging.StreamHandler(sys.stdout))
n = None
while n is None:
    try:
        v = int(input("Score: "))
        assert 0 <= v <= 100
        n = v
    except:
        traceback.print_exc()
        out.warning("Invalid score.")
logging.debug("score %d", n)
match n // 10:
    case 9 | 10: g = "A"
    case 8: g = "B"
    case 7: g = "C"
    case _: g = "F"
out.info("Grade: %s", g)
