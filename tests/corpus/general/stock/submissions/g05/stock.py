from typing import Dict, List

Stock = Dict[str, int]


def _change(stock: Stock, item: str, by: int) -> bool:
    """Moves a count up or down. Never goes under zero and never stores a zero."""
    new = stock.get(item, 0) + by
    if new < 0:
        return False
    if new:
        stock[item] = new
    else:
        stock.pop(item, None)
    return True


def add(stock: Stock, item: str, count: int) -> None:
    if count > 0:
        _change(stock, item, count)
    else:
        raise ValueError(f"{count} is not enough to add")


def sell(stock: Stock, item: str, count: int) -> bool:
    return _change(stock, item, -count)


def running_low(stock: Stock, least: int) -> List[str]:
    return list(filter(lambda item: least > stock[item], sorted(stock)))
