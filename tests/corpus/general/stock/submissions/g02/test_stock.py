import pytest
import stock


def test_adding():
    shop = {"pens": 2}
    stock.add(shop, "pens", 1)
    stock.add(shop, "ink", 6)
    assert shop == {"pens": 3, "ink": 6}
    with pytest.raises(ValueError):
        stock.add(shop, "ink", 0)


def test_selling():
    shop = {"pens": 9}
    assert stock.sell(shop, "pens", 4)
    assert not stock.sell(shop, "pens", 6)
    assert shop["pens"] == 5


def test_ordering():
    assert stock.running_low({"pens": 2, "ink": 1, "glue": 4}, 4) == ["ink", "pens"]
