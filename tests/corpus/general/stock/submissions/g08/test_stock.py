import pytest
from stock import add, sell, running_low


class TestAdd:
    def test_twice(self):
        s = {}
        add(s, "seeds", 1)
        add(s, "seeds", 2)
        assert s == {"seeds": 3}

    def test_minus(self):
        with pytest.raises(ValueError):
            add({}, "seeds", -3)


class TestSell:
    def test_until_gone(self):
        s = {"pots": 2}
        assert [sell(s, "pots", 1) for i in range(3)] == [True, True, False]
        assert s == {}


class TestLow:
    def test_two_low(self):
        assert running_low({"soil": 1, "pots": 2, "bulbs": 3}, 3) == ["pots", "soil"]
