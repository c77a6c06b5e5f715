import pytest
import stock as st

@pytest.fixture
def toys():
    return {"yoyo": 1, "kite": 4, "ball": 7}

def test_delivery_of_new_toy(toys):
    st.add(toys, "doll", 1)
    assert toys["doll"] == 1

def test_delivery_of_old_toy(toys):
    st.add(toys, "kite", 3)
    assert toys["kite"] == 7

def test_empty_delivery(toys):
    with pytest.raises(ValueError):
        st.add(toys, "doll", 0)
    assert "doll" not in toys

def test_sale(toys):
    assert st.sell(toys, "ball", 6) is True
    assert toys["ball"] == 1

def test_last_toy_disappears(toys):
    assert st.sell(toys, "yoyo", 1) is True
    assert sorted(toys) == ["ball", "kite"]

def test_no_sale(toys):
    copy = toys.copy()
    assert st.sell(toys, "kite", 5) is False
    assert st.sell(toys, "robot", 1) is False
    assert toys == copy

def test_low_is_alphabetical_and_strict(toys):
    assert st.running_low(toys, 7) == ["kite", "yoyo"]
