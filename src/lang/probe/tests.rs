use std::collections::BTreeMap;

use super::*;
use crate::lang::Program;
use crate::lang::diagnostic::Diagnostic;

fn edited_lines(path: &str, text: &str) -> Vec<String> {
    let program = Program::of_text(path, text);
    let sketch = Sketch::of(&program).unwrap();
    sketch.edits().iter().filter_map(|edit| sketch.describe(edit)).map(|fix| fix.after.join("\n")).collect()
}

const JAVA_SOURCE: &str =
    "class A {\n int left = 3;\n void f(int n) {\n  while (true)\n   if (n < 1) n++;\n   else left -= n;\n }\n}\n";
const PYTHON_SOURCE: &str =
    "def f(n):\n\t'doc'\n\tif n < 1: n += 1  # é\n\tif n:\n\t\tn -= 2\n\tfor i in 1, 2:\n\t\tprint(f'{i}')\n";

#[test]
fn a_site_knows_its_guard_and_what_it_changes() {
    let program = Program::of_text("A.java", JAVA_SOURCE);
    let sites = Sketch::of(&program).unwrap().sites;
    let roles: Vec<_> = sites.iter().map(|site| (site.lines.start, site.role, site.guard)).collect();
    let (field, test, statement) = (SiteKind::Field, SiteKind::Test, SiteKind::Statement);
    assert_eq!(roles, [(2, field, None), (5, test, None), (5, statement, Some(1)), (6, statement, Some(1))]);
    assert_eq!(Vec::from_iter(&sites[3].changes), ["left"]);
}

#[test]
fn both_copies_parse_and_the_traced_one_keeps_its_lines() {
    for original in [Program::of_text("A.java", JAVA_SOURCE), Program::of_text("a.py", PYTHON_SOURCE)] {
        let sketch = Sketch::of(&original).unwrap();
        let (traced, edits) = (sketch.traced(), sketch.edits());
        let row = |program: &Program| program.sources[0].text.lines().position(|line| line.contains("-="));
        assert_eq!(row(&traced), row(&original));
        for copy in [traced, sketch.switched(&(1..).zip(&edits).collect())] {
            assert!(Sketch::of(&copy).is_some(), "{}", copy.sources[0].text);
        }
    }
}

#[test]
fn a_compile_error_is_traced_to_its_edit() {
    let original = Program::of_text("A.java", JAVA_SOURCE);
    let sketch = Sketch::of(&original).unwrap();
    let edits = sketch.edits();
    let copy = sketch.switched(&BTreeMap::from([(7, edits.iter().find(|edit| edit.new == "<=").unwrap())]));
    let at = |text: &str| {
        let line = copy.sources[0].text.lines().position(|line| line.contains(text)).unwrap() + 1;
        edit_at(&copy, &Diagnostic::new("A.java", &line.to_string(), "", ""))
    };
    assert_eq!((at("n <= 1"), at("n < 1")), (Some(7), None));
}

#[test]
fn the_usual_slips_each_have_an_edit() {
    let java = edited_lines("A.java", "class A { void f() {\nif (s == \"y\") g(a, b);\nx = (int) r() * 3;\n} }");
    for wanted in [
        "if (s.equals(\"y\")) g(a, b);",
        "if (s == \"y\") g(b, a);",
        "while (s == \"y\") g(a, b);",
        "x = (int) (r() * 3);",
    ] {
        assert!(java.iter().any(|line| line == wanted), "{wanted} in {java:#?}");
    }
    let python = edited_lines("a.py", "pile0 = pile1 = 3\nif n > pile0:\n  f()\nif n < 1:\n  pile1 -= n\n");
    for wanted in ["if n > pile1:", "elif n < 1:", "if n < 1 or n > pile1:", "pile1 += n"] {
        assert!(python.iter().any(|line| line == wanted), "{wanted} in {python:#?}");
    }
}

#[test]
fn source_that_is_broken_or_too_deep_has_no_sketch() {
    let deep = format!("x = {}1{}", "(".repeat(5000), ")".repeat(5000));
    for text in ["if (:", &deep] {
        assert!(Sketch::of(&Program::of_text("a.py", text)).is_none());
    }
}

#[test]
fn marks_leave_the_output_and_unknown_ones_are_dropped() {
    let mut output = "a\x1b_pa1\x1b\\b\x1b_pv0=x=1\x1b\\\x1b_pa99\x1b\\\x1b_pé".to_owned();
    let events = trace::take(&mut output, |event| *event != Event::At(99));
    let printed = |text: &str| Event::Printed(text.into());
    assert_eq!(events, [printed("a"), Event::At(1), printed("b"), Event::Saw(0, "x=1".into())]);
    assert_eq!(output, "ab");
}
