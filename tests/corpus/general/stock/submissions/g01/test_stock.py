import pytest
from stock import add, sell, running_low

def test_add_new():
    s = {}
    add(s, "milk", 1)
    assert s == {"milk": 1}

def test_add_again():
    s = {"milk": 2}
    add(s, "milk", 3)
    assert s == {"milk": 5}

def test_add_zero():
    with pytest.raises(ValueError):
        add({}, "milk", 0)

def test_add_negative():
    with pytest.raises(ValueError):
        add({}, "milk", -4)

def test_sell_some():
    s = {"milk": 4}
    assert sell(s, "milk", 3) == True
    assert s == {"milk": 1}

def test_sell_all():
    s = {"milk": 4}
    assert sell(s, "milk", 4) == True
    assert s == {}

def test_sell_too_many():
    s = {"milk": 4}
    assert sell(s, "milk", 5) == False
    assert s == {"milk": 4}

def test_sell_unknown():
    assert sell({}, "milk", 1) == False

def test_low():
    assert running_low({"milk": 1, "eggs": 2, "bread": 3, "salt": 4}, 3) == ["eggs", "milk"]
