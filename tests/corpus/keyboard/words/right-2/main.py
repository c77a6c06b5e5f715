import contextlib, io
from tools.text import tally
def main():
    counts = tally(input("Text: "))
    buf = io.StringIO()
    with contextlib.redirect_stdout(buf):
        for word in sorted(counts):
            print(word.ljust(8) + str(counts[word]))
    print(buf.getvalue(), end="")
raise SystemExit(main())
