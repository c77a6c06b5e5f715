//! Bounds on how fast a member's work may grow.

use std::fs;

use crate::calls::{only_fault, pasted};
use crate::objects::{Exercise, losing};
use crate::own_labs::example;
use crate::support::{assert_faults, edit, repo};

const ON_A_LIST: &str = "import java.util.*;
public class Ring<T> implements Iterable<T> {
    private final List<T> items = new ArrayList<>();
    private int first;
    public boolean contains(Object item) { return items.subList(first, items.size()).contains(item); }
    public T take() { if (size() == 0) throw new NoSuchElementException(); return items.get(first++); }
    public int size() { return items.size() - first; }
    public Iterator<T> iterator() { return items.listIterator(first); }
    public void add(T item) { items.add(item); }
}
";

#[test]
#[ignore = "slow"]
fn a_queue_may_double_its_array_but_not_shift_it() {
    let (desk, reference) = (example("ring"), fs::read_to_string(repo("examples/ring/reference/Ring.java")).unwrap());
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);
    let check = |source: &str, edits: &[(&str, &str)], lab: &str| {
        desk.write("work/Ring.java", edit(source, edits));
        desk.check(&["work", "--lab", lab])
    };
    assert_faults(&check(ON_A_LIST, &[], "./lab"), &[]);
    assert_faults(&check(&reference, &[("2 * size", "size * 3 / 2"), ("Object[4]", "Object[100]")], "./lab"), &[]);

    let result = check(&reference, &[("2 * size", "size + 10")], "./lab");
    let fault = only_fault(&result, "too-slow", "`add` grows faster than a constant");
    assert!(pasted(fault).lines().last().unwrap().trim().starts_with("1024 "), "{fault:#}");
    assert_eq!(losing(&result), ["speed"]);
    only_fault(&check(ON_A_LIST, &[("get(first++)", "remove(0)")], "./copy"), "too-slow", "`take`");

    // Nothing else fills it so far.
    let result = check(&reference, &[("2 * size", "Math.min(2 * size, 256)")], "./lab");
    only_fault(&result, "wrong-result", "");
}

const SEARCHES: &str = "def repeats(items):
    seen = set()
    for item in items:
        if item in seen:
            return True
        seen.add(item)
    return False

def place(ordered, wanted):
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ordered[middle] < wanted else (low, middle)
    return low

def steps(n):
    a, b = 1, 1
    for _ in range(n):
        a, b = b, a + b
    return a
";
const SEARCHES_LAB: &str = r#"module = "searches"
members = [
  { signature = "repeats(items)", growth = "reference" },
  { signature = "place(ordered, wanted)", growth = "log n" },
  { signature = "steps(n)", growth = "n" },
]
[calls.values]
items = { list = "0..100000000", size = "0..9" }
ordered = { list = "0..100000", size = "0..9", sorted = true }
wanted = "0..100000"
n = "0..32"
"#;
const CHECKS: [&str; 4] = ["repeats", "place", "steps", "growth"];

#[test]
#[ignore = "slow"]
fn the_work_of_pythons_own_operations_is_counted() {
    let lab = Exercise::new("searches.py", SEARCHES, &CHECKS, SEARCHES_LAB);
    let sorting = "items = sorted(items)\n    return any(a == b for a, b in zip(items, items[1:]))\n    seen = set()";
    let bisecting = "import bisect\n    return bisect.bisect_left(ordered, wanted)\n    low, high = 0";
    assert_faults(&lab.check(&[("seen = set()", sorting), ("low, high = 0", bisecting)]), &[]);

    let slow = [
        (vec![("set()", "[]"), ("seen.add", "seen.append")], "`repeats` grows faster than the reference's"),
        (vec![("item in seen", "items.count(item) > 1")], "`repeats`"),
        (vec![("low, high = 0", "return sum(x < wanted for x in ordered)\n    low, high = 0")], "`place`"),
    ];
    for (edits, says) in slow {
        let result = lab.check(&edits);
        only_fault(&result, "too-slow", says);
        assert_eq!(losing(&result), ["growth"]);
    }
}

#[test]
fn a_bound_that_cannot_be_measured_is_refused() {
    let refused = [
        (("\"n\"", "\"1\""), "too-slow"),
        (("\"0..32\"", "\"0..9\""), "its values allow no input"),
        (("\"log n\"", "\"n\", grows_with = \"size\""), "with `grows_with`, name the parameter"),
    ];
    for (change, says) in refused {
        let lab = Exercise::unverified("searches.py", SEARCHES, &CHECKS, &edit(SEARCHES_LAB, &[change]));
        let ran = lab.desk.run(&["lab", "verify", "lab"]);
        assert_ne!(ran.status, Some(0));
        ran.says(&[says]);
    }
}
