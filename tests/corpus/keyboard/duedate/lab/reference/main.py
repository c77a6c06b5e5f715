from datetime import date, timedelta
n = int(input("Days: "))
print("Today:", date.today())
print("Due:", date.today() + timedelta(days=n))
