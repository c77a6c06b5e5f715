//! Labs of functions and classes in C and C++.

use std::fs;

use serde_json::Value;

use crate::calls::{only_fault, pasted};
use crate::memory::compiler;
use crate::objects::losing;
use crate::own_labs::{self, change};
use crate::support::{Desk, assert_faults, edit, faults, finding, repo};

fn example(name: &str) -> Desk {
    let desk = own_labs::example(name);
    change(&desk, "lab/lab.toml", &[("\n[calls]", &format!("{}explore.runs = 60\n[calls]", compiler()))]);
    desk
}

fn check(desk: &Desk, reference: &str, edits: &[(&str, &str)]) -> Value {
    let (source, name) = (fs::read_to_string(repo(reference)).unwrap(), reference.rsplit('/').next().unwrap());
    desk.write(&format!("work/{name}"), edit(&source, edits));
    desk.check(&["work", "--lab", "./lab"])
}

/// The lines of a report compile after the student's file.
fn assert_pastes(desk: &Desk, fault: &Value, file: &str) {
    let (compiler, header, name) =
        if file.ends_with(".c") { ("cc", "stdio.h", "pasted.c") } else { ("c++", "iostream", "pasted.cpp") };
    desk.write(
        name,
        format!("#include <{header}>\n#include \"work/{file}\"\nint main(void) {{\n{}}}\n", pasted(fault)),
    );
    let ran = desk.command_of(compiler, &["-fsyntax-only", "-Werror", "-Ilab", name]).output().unwrap();
    assert!(ran.status.success(), "{}\n{}", desk.read(name), String::from_utf8_lossy(&ran.stderr));
}

const TABLE: &str = "examples/table/reference/table.c";

#[test]
#[ignore = "slow"]
fn a_table_behind_a_header_is_graded_function_by_function() {
    let desk = example("table");
    desk.run(&["lab", "verify", "lab"]).exits(0);
    assert_faults(
        &check(
            &desk,
            TABLE,
            &[("hash * 31", "hash * 33"), ("Table *table_new", "int main(void) { return 1; }\nTable *table_new")],
        ),
        &[],
    );

    let result = check(&desk, TABLE, &[("bool table_remove", "bool table_delete")]);
    only_fault(&result, "structure", "You have `table_delete`");
    assert!((80.0..85.0).contains(&result["score"].as_f64().unwrap()), "{result:#}");

    let result = check(&desk, TABLE, &[("*found = entry->value", "*found = entry->value + 1")]);
    assert_pastes(&desk, only_fault(&result, "wrong-result", "leaves `found` as"), "table.c");

    let result = check(&desk, TABLE, &[("if (!entry) {\n        return false;\n    }", "")]);
    assert_faults(&result, &["crash", "memory-error"]);
    assert!(result["score"].as_f64().unwrap() > 65.0, "{result:#}");

    let result = check(&desk, TABLE, &[("strlen(key) + 1", "strlen(key)")]);
    let fault = only_fault(&result, "memory-error", "writes past the end of a block");
    assert_eq!((&result["score"], &fault["line"]), (&90.into(), &43.into()));
    assert_pastes(&desk, fault, "table.c");
    let again = desk.check(&["work", "--lab", "./lab", "--replay", fault["replay"].as_str().unwrap()]);
    assert_faults(&again, &["memory-error"]);

    let result = check(&desk, TABLE, &[("strcpy(malloc(strlen(key) + 1), key)", "(char *)key")]);
    assert!(faults(&result).contains(&"memory-error"), "{result:#}");

    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);
    check(&desk, TABLE, &[("free(table->chains);", "")]);
    assert_eq!(only_fault(&desk.check(&["work", "--lab", "./copy"]), "memory-leak", "never freed")["line"], 33);
}

const SERIES: &str = "examples/series/reference/series.cpp";

#[test]
#[ignore = "slow"]
fn a_class_is_graded_with_its_copies_operators_and_exceptions() {
    let desk = example("series");
    assert_faults(&check(&desk, SERIES, &[]), &[]);

    let result = check(
        &desk,
        SERIES,
        &[("std::out_of_range", "std::runtime_error"), ("int size() const", "int count_of() const")],
    );
    assert_faults(&result, &["structure", "wrong-exception"]);
    assert_pastes(&desk, finding(&result, "wrong-exception"), "series.cpp");

    let result = check(&desk, SERIES, &[("both(*this)", "both")]);
    assert_pastes(&desk, only_fault(&result, "wrong-result", "After `a + b`"), "series.cpp");

    let result =
        check(&desk, SERIES, &[("Series copy(other);", "delete[] items; items = nullptr; Series copy(other);")]);
    assert!(pasted(finding(&result, "memory-error")).contains("a = a;"), "{result:#}");
    assert_eq!(losing(&check(&desk, SERIES, &[("~Series() { delete[] items; }", "")])), ["leaks"]);
}

const FUNCTIONS: &str = "#include <stdlib.h>
#include <string.h>
typedef struct { char name[8]; double x, y; } Spot;
static int twice(int n) { return 2 * n; }
long steps(int n) { return n < 2 ? twice(1) : n + steps(n - 1); }
int extremes(const int values[], int n, int *least) {
    for (int i = 0; i < n; i++) if (i == 0 || values[i] < *least) *least = values[i];
    return n > 0;
}
void shout(char *word) { for (; *word; word++) *word -= 32; }
char *doubled(const char *word) { return strcat(strcpy(malloc(2 * strlen(word) + 1), word), word); }
Spot flipped(Spot spot) { double x = spot.x; spot.x = spot.y; spot.y = x; return spot; }
void negate(double *numbers, int size) { while (size--) numbers[size] = -numbers[size]; }
";

#[test]
#[ignore = "slow"]
fn a_lab_of_functions_is_drafted_and_names_the_line_and_the_fix() {
    let desk = Desk::new();
    desk.write("tools.c", FUNCTIONS).run(&["lab", "new", "lab", "--mutants", "0", "--solution", "tools.c"]).exits(0);
    let rule = format!(
        "{}explore.runs = 60\n[calls]\nrules = [{{ check = 'steps', in = 'steps', require = ['recursion'] }}]",
        compiler()
    );
    change(&desk, "lab/lab.toml", &[("[calls]", &rule)]);
    desk.run(&["lab", "verify", "lab"]).exits(0);
    let check = |edits: &[(&str, &str)]| {
        desk.write("work/mine.c", edit(FUNCTIONS, edits));
        desk.check(&["work", "--lab", "./lab"])
    };

    let faults = [
        (("values[i] < *least", "values[i] > *least"), "leaves `least` as", 7),
        (("-= 32", "-= 31"), "leaves `word` as", 10),
        (("spot.y = x", "spot.y += x"), "flipped(", 12),
        (("= -numbers", "= numbers"), "leaves `numbers` as", 13),
    ];
    for (change, says, line) in faults {
        let result = check(&[change]);
        let fault = only_fault(&result, "wrong-result", says);
        assert_pastes(&desk, fault, "mine.c");
        assert_eq!(fault["suspects"][0]["line"], line, "{fault:#}");
    }
    let result = check(&[("n + steps", "n - steps")]);
    assert!(finding(&result, "wrong-result")["suspects"][0]["certain"] == true, "{result:#}");
    only_fault(&check(&[("n + steps(n - 1)", "n * (n + 1) / 2 + 1")]), "broken-rule", "must use `recursion`");
    only_fault(&check(&[("double *numbers", "int *numbers")]), "structure", "a call of it does not compile");
    only_fault(&check(&[("*word; word++) *word -= 32", "*word; ) *word |= 1")]), "timeout", "never returns");
}

const STACK: &str = "#include <stdexcept>
#include <string>
#include <vector>
template <typename T> class Stack {
    std::vector<T> items;
public:
    Stack() {}
    void push(const T &item) { items.push_back(item); }
    T pop() { if (items.empty()) throw std::underflow_error(\"empty\"); T top = items.back(); items.pop_back(); return top; }
    std::vector<T> all() const { return items; }
};
inline std::string joined(const std::vector<std::string> &words) {
    std::string text;
    for (const std::string &word : words) text += word;
    return text;
}
";

#[test]
#[ignore = "slow"]
fn a_template_is_drafted_from_its_header() {
    let desk = Desk::new();
    desk.write("stack.h", STACK).run(&["lab", "new", "lab", "--mutants", "0", "--solution", "stack.h"]).exits(0);
    change(&desk, "lab/lab.toml", &[("[calls]", &format!("{}explore.runs = 40\n[calls]", compiler()))]);
    desk.write("work/stack.h", edit(STACK, &[("items.back()", "items.front()"), ("text += word", "text = word")]));
    let result = desk.check(&["work", "--lab", "./lab"]);
    let all = result["findings"].as_array().unwrap();
    let names = |fault: &Value, line: u64| fault["suspects"].as_array().unwrap().iter().any(|it| it["line"] == line);
    assert!(all.len() == 2 && names(&all[0], 9) && names(&all[1], 14), "{result:#}");
    all.iter().for_each(|fault| assert_pastes(&desk, fault, "stack.h"));
}
