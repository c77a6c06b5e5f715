import pytest
from stock import add, sell, running_low

def test_add():
    stock = {"hats": 10}
    add(stock, "hats", 5)
    add(stock, "socks", 1)
    assert stock["hats"] == 15, "should be 15"
    assert stock["socks"] == 1, "should be 1"

def test_add_0():
    with pytest.raises(ValueError):
        add({}, "hats", 0)

def test_sell():
    stock = {"hats": 10}
    assert sell(stock, "hats", 3), "should work"
    assert not sell(stock, "hats", 100), "should not work"
    assert stock["hats"] == 7

def test_running_low():
    assert running_low({"socks": 2, "hats": 10, "belts": 4}, 10) == ["belts", "socks"]
