import time, calendar
from datetime import datetime as dt
n = int(input("Days: "))
print("Today: " + time.strftime("%Y-%m-%d"))
y, m, d = time.localtime()[:3]
for _ in range(n):
    d += 1
    if d > calendar.monthrange(y, m)[1]:
        d, m = 1, m + 1
        if m == 13:
            y, m = y + 1, 1
print(f"Due: {dt.now().replace(year=y, month=m, day=d):%F}")
