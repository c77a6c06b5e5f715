import pytest
from stock import add, running_low, sell


def after_add(item, count):
    shop = {"rye": 4}
    add(shop, item, count)
    return shop


def after_sell(item, count):
    shop = {"rye": 4}
    return sell(shop, item, count), shop


def test_add():
    assert after_add("rye", 3) == {"rye": 7}
    assert after_add("corn", 1) == {"rye": 4, "corn": 1}


def test_add_needs_one():
    with pytest.raises(ValueError):
        after_add("rye", 0)


def test_sell():
    assert after_sell("rye", 3) == (True, {"rye": 1})
    assert after_sell("rye", 4) == (True, {})


def test_cannot_sell():
    assert after_sell("rye", 5) == (False, {"rye": 4})
    assert after_sell("corn", 1) == (False, {"rye": 4})


def test_running_low():
    assert running_low({}, 5) == []
    assert running_low(dict(wheat=1, rye=4, corn=5, barley=3), 5) == ["barley", "rye", "wheat"]
