"""What a shop has on its shelves."""


def add(stock: dict[str, int], item: str, count: int) -> None:
    if count < 1:
        raise ValueError("a count is at least 1")
    stock[item] = stock.get(item, 0) + count


def sell(stock: dict[str, int], item: str, count: int) -> bool:
    if stock.get(item, 0) < count:
        return False
    stock[item] -= count
    if stock[item] == 0:
        del stock[item]
    return True


def running_low(stock: dict[str, int], least: int) -> list[str]:
    return sorted(item for item, count in stock.items() if count < least)
