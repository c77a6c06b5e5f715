import csv, shutil, sqlite3, os
from pathlib import Path
here = Path(__file__).resolve().parent
print((here / "title.txt").read_text().strip())
with open("notes.csv", "a", newline="") as f:
    while s := input():
        csv.writer(f).writerow([s])
shutil.copy2("notes.csv", "copy.csv")
os.replace("copy.csv", "final.csv")
db = sqlite3.connect("notes.db")
db.execute("create table n(t text)")
db.executemany("insert into n values(?)", csv.reader(open("final.csv")))
db.commit()
for row in db.execute("select rowid, t from n"):
    print("%d. %s" % row)
print("Saved", db.execute("select count(*) from n").fetchone()[0])
