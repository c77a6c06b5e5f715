import pytest

from stock import add, running_low, sell


@pytest.mark.parametrize("before, n, after", [({}, 1, 1), ({}, 7, 7), ({"soap": 3}, 2, 5)])
def test_add(before, n, after):
    shelf = dict(before)
    add(shelf, "soap", n)
    assert shelf == {"soap": after}


@pytest.mark.parametrize("n", [0, -1, -50])
def test_add_raises(n):
    with pytest.raises(ValueError):
        add({}, "soap", n)


@pytest.mark.parametrize("item, n, worked, after", [
    ("soap", 1, True, {"soap": 2}),
    ("soap", 2, True, {"soap": 1}),
    ("soap", 3, True, {}),
    ("soap", 4, False, {"soap": 3}),
    ("comb", 1, False, {"soap": 3}),
])
def test_sell(item, n, worked, after):
    shelf = {"soap": 3}
    assert sell(shelf, item, n) is worked
    assert shelf == after


@pytest.mark.parametrize("least, names", [(1, []), (3, ["towel"]), (4, ["soap", "towel"])])
def test_running_low(least, names):
    assert running_low({"towel": 1, "soap": 3}, least) == names
