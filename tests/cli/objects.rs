//! Hierarchies, functions as values, iterators, keywords and operators in labs of calls.

use serde_json::Value;

use crate::calls::{only_fault, pasted};
use crate::support::{Desk, assert_faults, edit};

/// A lab whose reference is one file.
pub struct Exercise {
    pub desk: Desk,
    file: &'static str,
    source: &'static str,
}

impl Exercise {
    /// Each check is worth 10 points.
    pub fn unverified(file: &'static str, source: &'static str, checks: &[&str], calls: &str) -> Self {
        let (desk, language) = (Desk::new(), if file.ends_with(".py") { "python" } else { "java" });
        let category = |check: &&str| format!("{{ name = '{check}', points = 10, checks = {{ {check} = 1 }} }}");
        let rubric = Vec::from_iter(checks.iter().map(category)).join(", ");
        let head = format!("version = 1\nname = 'exercise'\nlanguages = ['{language}']\nrubric = [{rubric}]\n");
        desk.write("lab/lab.toml", format!("{head}explore.runs = 60\nhints.suspects = false\n[calls]\n{calls}"));
        desk.write(&format!("lab/reference/{file}"), source);
        Self { desk, file, source }
    }

    pub fn new(file: &'static str, source: &'static str, checks: &[&str], calls: &str) -> Self {
        let exercise = Self::unverified(file, source, checks, calls);
        exercise.desk.run(&["lab", "verify", "lab"]).exits(0);
        exercise
    }

    pub fn check(&self, edits: &[(&str, &str)]) -> Value {
        self.desk.write(&format!("work/{}", self.file), edit(self.source, edits));
        self.desk.check(&["work", "--lab", "./lab"])
    }

    /// Of the latest check.
    pub fn assert_replays(&self, fault: &Value) {
        let again = self.desk.check(&["work", "--lab", "./lab", "--replay", fault["replay"].as_str().unwrap()]);
        assert_faults(&again, &[fault["code"].as_str().unwrap()]);
    }
}

/// The names of the categories that have lost points.
pub fn losing(result: &Value) -> Vec<&str> {
    let all = result["categories"].as_array().unwrap().iter();
    all.filter(|it| it["score"] != it["max_score"]).map(|it| it["name"].as_str().unwrap()).collect()
}

const SHAPES: &str = "import java.util.*;
interface Measured { double area(); }
abstract class Shape implements Measured {
    boolean covers(Shape other) { return area() >= other.area(); }
}
class Square extends Shape {
    private final int side;
    Square(int side) { this.side = side; }
    public double area() { return side * side; }
    int side() { return side; }
    public boolean equals(Object other) { return other instanceof Square && ((Square) other).side == side; }
}
class Circle extends Shape {
    private final int radius;
    Circle(int radius) { this.radius = radius; }
    public double area() { return Math.PI * radius * radius; }
}
class TooSmall extends Exception {}
public class Shapes {
    static double total(List<Shape> shapes) { double sum = 0; for (Shape it : shapes) sum += it.area(); return sum; }
}
";

#[test]
#[ignore = "slow"]
fn objects_pass_through_their_parent_and_the_hierarchy_is_required() {
    let calls = r#"class = "Shapes"
members = [
  { signature = "Square(int size)" },
  { signature = "Circle(int size)" },
  { signature = "int Square.side()", getter = true },
  { signature = "double Shape.area()", getter = true },
  { signature = "boolean Shape.covers(Shape other)" },
  { signature = "static double total(List<Shape> shapes)" },
]
values = { size = "1..20", shapes = { list = { object = "Shape" }, size = "0..4" } }
rules = [{ check = "design", require = [
  "abstract Shape", "Shape implements Measured", "Square extends Shape", "Circle extends Shape",
  "Square overrides equals", "TooSmall extends Exception",
] }]
"#;
    let checks = ["square", "circle", "side", "area", "covers", "total", "design"];
    let lab = Exercise::new("Shapes.java", SHAPES, &checks, calls);
    assert_faults(&lab.check(&[("extends Exception", "extends IllegalArgumentException")]), &[]);

    let result = lab.check(&[(">= other", "> other")]);
    let fault = only_fault(&result, "wrong-result", "a.covers(b)");
    lab.assert_replays(fault);
    assert_eq!(losing(&result), ["covers"]);

    let result = lab.check(&[("equals(Object other)", "equals(Square other)")]);
    only_fault(&result, "broken-rule", "only overloads it");

    let result = lab.check(&[("class Square extends Shape", "class Square")]);
    only_fault(&result, "broken-rule", "`Square` must extend `Shape`, but does not.");
    assert_eq!(losing(&result), ["design"]);

    // What is worked out from the wrong area pays nothing more.
    let result = lab.check(&[("radius * radius", "radius * 2")]);
    assert_eq!(only_fault(&result, "wrong-result", "area()")["line"], 16);
    assert_eq!(losing(&result), ["area"]);
}

const TOOLS: &str = "from abc import ABC, abstractmethod

def keep(items, test):
    return [item for item in items if test(item)]

def counter(start):
    def step(by):
        nonlocal start
        start += by
        return start
    return step

def evens(limit):
    yield from range(0, limit, 2)

def pad(text, width=6, *, fill='.'):
    return text.ljust(width, fill)

class Amount(ABC):
    @abstractmethod
    def __len__(self): ...

class Pile(Amount):
    def __init__(self, limit):
        self.limit = limit
    def __len__(self):
        return self.limit
    def __add__(self, other):
        return Pile(self.limit + other.limit)
    def __iter__(self):
        return iter(range(self.limit))
";

#[test]
#[ignore = "slow"]
fn python_takes_functions_keywords_defaults_and_operators() {
    let calls = r#"module = "tools"
members = [
  { signature = "keep(items, test)" },
  { signature = "counter(start)(by)" },
  { signature = "evens(limit)" },
  { signature = "pad(text, width=6, *, fill='.')" },
  { signature = "Pile(limit)" },
  { signature = "Pile.__add__(other: Pile) -> Pile", check = "plus" },
  { signature = "Amount.__len__()", getter = true, check = "pile" },
  { signature = "Pile.__iter__()", getter = true, check = "pile" },
]
rules = [{ check = "design", require = ["abstract Amount", "Pile extends Amount", "Pile overrides __len__"] }]
[calls.values]
items = { list = "0..9", size = "0..6" }
test = [{ function = "lambda x: x % 2 == 0" }, { function = "lambda x: x > 5" }]
start = "0..9"
by = "1..3"
limit = "0..9"
text = { text = "[a-z]{0,4}" }
width = "0..8"
fill = ["-", "*"]
"#;
    let lab = Exercise::new("tools.py", TOOLS, &["keep", "counter", "evens", "pad", "pile", "plus", "design"], calls);
    let own_iterator = "self.at = 0\n        return self\n    def __next__(self):\n        self.at += 1\n        \
        if self.at > self.limit: raise StopIteration\n        return self.at - 1";
    let others = [("return iter(range(self.limit))", own_iterator), ("*, fill", "fill"), ("yield from", "return")];
    assert_faults(&lab.check(&others), &[]);

    let faults = [
        (("if test(item)", "if not test(item)"), "keep", "keep([0], lambda x: x"),
        (("start += by\n        return start", "return start + by"), "counter", "f = counter(0); f(1); f(1)"),
        (("width=6", "width=5"), "pad", r#"`pad(\"\")`"#),
        (("ljust(width, fill)", "ljust(width, '.')"), "pad", ", fill="),
        (("self.limit + other", "self.limit * other"), "plus", "After `a + b`"),
    ];
    for (change, check, says) in faults {
        let result = lab.check(&[change]);
        let fault = only_fault(&result, "wrong-result", says);
        assert_eq!(losing(&result), [check]);
        lab.assert_replays(fault);
        lab.desk.write("work/pasted.py", format!("from tools import *\n{}", pasted(fault)));
        assert!(lab.desk.command_of("python3", &["-B", "work/pasted.py"]).output().unwrap().status.success());
        std::fs::remove_file(lab.desk.path("work/pasted.py")).unwrap();
    }
    only_fault(&lab.check(&[("Amount(ABC)", "Amount")]), "broken-rule", "`Amount` must be abstract, but is not.");
}

const LAMBDAS: &str = "import java.util.*;
import java.util.function.*;
interface Step { int on(int x); default int twice(int x) { return on(on(x)); } }
public class Tools {
    static <T> int misses(List<T> items, Predicate<T> test) { return (int) items.stream().filter(test.negate()).count(); }
    static int twice(Step step, int n) { return step.twice(n); }
    static void visit(int n, IntConsumer visitor) { for (int i = 0; i < n; i++) visitor.accept(i); }
    static Function<Long, Long> adder(int n) { return x -> x + n; }
}
";

#[test]
#[ignore = "slow"]
fn java_takes_and_returns_lambdas() {
    let calls = r#"class = "Tools"
members = [
  { signature = "static int misses(List<T> items, Predicate<T> test)" },
  { signature = "static int twice(Step step, int n)" },
  { signature = "static void visit(int n, IntConsumer visitor)", prints = true },
  { signature = "static Function<Long, Long> adder(int n).apply(long x)" },
]
[calls.values]
items = { list = { text = "[a-z]{0,4}" }, size = "0..6" }
test = [{ function = "(String s) -> s.length() > 2" }, { function = '(String s) -> s.contains("a")' }]
step = { function = "(int x) -> x * 3 + 1" }
visitor = { function = "(int x) -> System.out.println(x)" }
n = "0..9"
x = "0..9"
"#;
    let lab = Exercise::new("Tools.java", LAMBDAS, &["misses", "twice", "visit", "adder", "format"], calls);
    let faults = [
        (("test.negate()", "test"), "misses", "(String s) -> s."),
        (("step.twice(n)", "step.on(n)"), "twice", "Tools.twice((int x) -> x * 3 + 1, 0)"),
        (("x + n", "x - n"), "adder", "`Tools.adder(1).apply(0L)` returns -1"),
    ];
    for (change, check, says) in faults {
        let result = lab.check(&[change]);
        lab.assert_replays(only_fault(&result, "wrong-result", says));
        assert_eq!(losing(&result), [check]);
    }

    lab.desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);
    only_fault(&lab.desk.check(&["work", "--lab", "./copy"]), "wrong-result", "adder");
}

const DICE: &str = "from random import randint

class Cup:
    def __init__(self, count):
        self.count, self.sum = count, 0
    def roll(self):
        faces = [randint(1, 6) for _ in range(self.count)]
        self.sum += sum(faces)
        return faces
    def total(self):
        return self.sum
";
const DICE_LAB: &str = r#"module = "dice"
class = "Cup"
chance = true
members = [{ signature = "Cup(count)" }, { signature = "roll()" }, { signature = "total()", getter = true }]
values = { count = "1..3" }
"#;

#[test]
#[ignore = "slow"]
fn any_way_to_draw_is_right_and_each_unfair_one_is_named() {
    let lab = Exercise::new("dice.py", DICE, &["cup", "roll", "total", "chance"], DICE_LAB);
    let drawing = |expression| lab.check(&[("import randint", "import *"), ("randint(1, 6)", expression)]);
    assert_faults(&drawing("int(random() * 6) + 1"), &[]);
    assert_faults(&drawing("Random().choice([6, 5, 4, 3, 2, 1])"), &[]);
    only_fault(&drawing("randrange(1, 6)"), "not-random", "was never 6");
    assert_eq!(losing(&drawing("4")), ["chance"]);

    let result = drawing("randint(0, 6)");
    lab.assert_replays(only_fault(&result, "wrong-result", "or whatever else its random numbers allow"));
    assert_eq!(losing(&result), ["roll"]);
    only_fault(&lab.check(&[("self.sum += ", "self.sum = ")]), "wrong-result", "total()");

    lab.desk.run(&["lab", "freeze", "lab", "copy"]).exits(2).says(&["--with-reference"]);
    lab.desk.run(&["lab", "freeze", "lab", "copy", "--with-reference"]).exits(0);
    only_fault(&lab.desk.check(&["work", "--lab", "./copy"]), "wrong-result", "total()");
}

const SECRET: &str = "public class Secret {
    private final int number = new java.util.Random().nextInt(10) + 1;
    public String guess(int n) { return n < number ? \"higher\" : n > number ? \"lower\" : \"yes\"; }
}
";

#[test]
fn a_number_that_is_never_shown_is_followed_too() {
    let calls = r#"class = "Secret"
chance = true
members = [{ signature = "Secret()", check = "guess" }, { signature = "String guess(int n)" }]
values = { n = "1..10" }
"#;
    let lab = Exercise::new("Secret.java", SECRET, &["guess", "chance"], calls);
    let other_way = ("new java.util.Random().nextInt(10)", "(int) (Math.random() * 10)");
    assert_faults(&lab.check(&[other_way]), &[]);
    only_fault(&lab.check(&[other_way, ("n < number", "n <= number")]), "wrong-result", "a.guess(");

    lab.desk.write("lab/reference/Secret.java", edit(SECRET, &[other_way]));
    lab.desk.run(&["lab", "verify", "lab"]).says(&["may draw only with"]);
}
