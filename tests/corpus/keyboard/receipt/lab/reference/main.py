p = float(input("Price: "))
q = int(input("Quantity: "))
print(f"Total: ${p * q:,.2f}")
print("Thank you")
