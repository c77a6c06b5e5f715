ok = False
while not ok:
  years = int(input('Age: '))
  ok = 0 <= years <= 120
  if not ok: print('wrong age')
ok = False
while not ok:
  length = float(input('Distance (km): '))
  ok = 0 < length <= 80
  if not ok: print('wrong distance')
ok = False
while not ok:
  card = input('River pass (y/n): ')
  ok = card in ['y','Y','n','N']
  if not ok: print('wrong letter')
ok = False
while not ok:
  weekday = int(input('Day (1-7): '))
  ok = 1 <= weekday <= 7
  if not ok: print('wrong day')

discounts = []
if years in range(5,18): discounts.append(50)
if years >= 66: discounts.append(30)
if card in 'yY': discounts.append(20)
if weekday >= 6:
  if card in 'yY': discounts.append(10)
  else: discounts.append(20)

if length > 55: money = 18    # 7 + 0.2*55 = 18
elif length > 25: money = 7 + length/5
elif length > 5: money = 1.5 + length*0.4
else: money = 2.4

money = max(1, money * (1 - min(sum(discounts),70)/100))
if years <= 4: money = 0
print('FARE = {:.2f}'.format(money))
