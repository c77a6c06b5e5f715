"""A shop's till: add prices, give a discount, and show the bill."""


def ask_number(prompt: str, least: float, most: float) -> float:
    """Ask until the answer is a number in range."""
    while True:
        try:
            number = float(input(prompt))
        except ValueError:
            print("Error: that is not a number.")
            continue
        if least <= number <= most:
            return number
        print(f"Error: give a number from {least:g} to {most:g}.")


def main() -> None:
    print("Welcome to the Corner Shop")
    prices: list[float] = []
    discount = 0.0
    while True:
        print("1) Add  2) Discount  3) Bill  0) Quit")
        choice = input("Choice? ").strip()
        if choice == "0":
            break
        if choice == "1":
            prices.append(ask_number("Price? ", 0.01, 1000))
            print("Added.")
        elif choice == "2":
            discount = ask_number("Percent? ", 0, 100)
        elif choice == "3":
            print(f"Items: {len(prices)}")
            print(f"Total: {sum(prices) * (1 - discount / 100):.2f}")
        else:
            print("Error: there is no such choice.")
    print("Goodbye.")


main()
