from stock import *
import pytest

def test_add_works():
    fridge = {"cola": 1}
    add(fridge, "cola", 5)
    assert fridge["cola"] == 6

def test_add_error():
    with pytest.raises(ValueError):
        add({}, "cola", 0)

def test_sell_works():
    fridge = {"cola": 6, "juice": 2}
    assert sell(fridge, "cola", 2)
    assert sell(fridge, "juice", 2)
    assert fridge == {"cola": 4}

def test_sell_fails():
    assert not sell({"cola": 6}, "cola", 7)

def test_running_low_works():
    assert running_low({"water": 2, "cola": 3, "juice": 1}, 3) == ["juice", "water"]
