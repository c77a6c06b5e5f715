c = float(input("Temperature in °C: "))
print(f"{c:.1f} °C → {c * 9 / 5 + 32:.1f} °F")
print("❄ freezing" if c <= 0 else "🌞 above freezing")
