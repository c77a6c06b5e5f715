import pytest
from stock import add, running_low, sell


@pytest.fixture
def shelves():
    return {"tea": 5, "rice": 3, "jam": 1}


def test_add_counts_up(shelves):
    add(shelves, "tea", 2)
    add(shelves, "oats", 1)
    assert (shelves["tea"], shelves["oats"]) == (7, 1)


def test_add_refuses_nothing(shelves):
    with pytest.raises(ValueError):
        add(shelves, "tea", 0)


@pytest.mark.parametrize(("count", "is_sold", "left"), [(2, True, 3), (6, False, 5)])
def test_sell(shelves, count, is_sold, left):
    assert sell(shelves, "tea", count) is is_sold
    assert shelves["tea"] == left


def test_sell_the_last_one(shelves):
    assert sell(shelves, "jam", 1)
    assert "jam" not in shelves


def test_running_low(shelves):
    assert running_low(shelves, 5) == ["jam", "rice"]
