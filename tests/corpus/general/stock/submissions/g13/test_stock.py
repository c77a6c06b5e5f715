from pytest import raises
from stock import add, sell, running_low

START = {"tape": 2, "paper": 8, "chalk": 3}

def test_add_goes_up_by_qty():
    for name in ["tape", "clips"]:
        for qty in range(1, 4):
            inv = dict(START)
            add(inv, name, qty)
            assert inv[name] == START.get(name, 0) + qty

def test_add_rejects():
    with raises(ValueError): add({}, "tape", 0)
    with raises(ValueError): add({}, "tape", -1)

def test_sell_every_qty():
    for qty, ok, left in [(1, True, 2), (2, True, 1), (3, True, None), (4, False, 3)]:
        inv = dict(START)
        assert sell(inv, "chalk", qty) == ok
        assert inv.get("chalk") == left

def test_sell_missing():
    assert sell(dict(START), "clips", 1) == False

def test_low():
    assert running_low(START, 3) == ["tape"]
    assert running_low(START, 9) == ["chalk", "paper", "tape"]
