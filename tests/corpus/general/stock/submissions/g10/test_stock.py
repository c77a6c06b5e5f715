import pytest
from stock import add
from stock import sell
from stock import running_low

def testAdd():
	x = {"a": 1}
	add(x, "a", 1)
	add(x, "b", 2)
	assert (x == {"a": 2, "b": 2})
	pytest.raises(ValueError, add, x, "a", 0)

def testSell():
	x = {"a": 3, "b": 2}
	assert (sell(x, "a", 2) == True)
	assert (sell(x, "a", 2) == False)
	assert (sell(x, "b", 2) == True)
	assert (x == {"a": 1})

def testRunningLow():
	assert (running_low({"a": 1, "b": 2, "c": 3}, 3) == ["a", "b"])
