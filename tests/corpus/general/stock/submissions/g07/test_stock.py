from stock import add, sell, running_low

def test_a_day_at_the_bakery():
    b = {}
    add(b, "rolls", 1)
    assert b == {"rolls": 1}
    add(b, "rolls", 4)
    add(b, "cake", 2)
    assert b == {"rolls": 5, "cake": 2}
    assert running_low(b, 6) == ["cake", "rolls"]
    assert running_low(b, 5) == ["cake"]
    assert sell(b, "rolls", 6) is False
    assert sell(b, "pie", 1) is False
    assert sell(b, "rolls", 4) is True
    assert b == {"rolls": 1, "cake": 2}
    assert running_low(b, 3) == ["cake", "rolls"]
    assert sell(b, "rolls", 1) is True
    assert b == {"cake": 2}

def test_cant_add_nothing():
    for n in [0, -2]:
        raised = False
        try:
            add({}, "pie", n)
        except ValueError:
            raised = True
        assert raised
