use super::*;
use crate::model::source::Place;

/// The text after the likeliest edit for an error on `line`.
fn mended(path: &str, text: &str, line: usize, code: &str, message: &str) -> Option<String> {
    let program = Program::of_text(path, text);
    let (code, place) = (format!("compiler.err.{code}"), Some(Place { file: path.into(), line }));
    let error = Diagnostic { code, place, ..Diagnostic::new("", "", "", message) };
    let (mut text, mut origins) = (text.to_owned(), (1..=text.split('\n').count()).collect());
    propose(&program, &[error]).first()?.apply(&mut text, &mut origins);
    assert_eq!(origins.len(), text.split('\n').count());
    Some(text)
}

fn java(text: &str, line: usize) -> Option<String> {
    mended("A.java", text, line, "expected", "a sign is expected")
}

#[test]
fn a_semicolon_goes_before_the_comment_and_never_after_a_condition() {
    assert_eq!(java("f(\"é\") // a\n", 1).unwrap(), "f(\"é\"); // a\n");
    assert_eq!(java("do { a(); } while (b)\n", 1).unwrap(), "do { a(); } while (b);\n");
    assert_eq!(java("{ a(); } while (b)\n", 1), None);
    assert_eq!(java("if (a)\n", 1), None);
}

#[test]
fn the_indentation_places_a_brace() {
    let whole = "class A {\n  void f() {\n    if (a) {\n      b();\n    }\n    c();\n  }\n}\n";
    assert_eq!(java(&whole.replace("    }\n", ""), 7).unwrap(), whole);
    let unopened = whole.replace("(a) {", "(a)");
    assert_eq!(java(&unopened, 8).unwrap(), unopened.replace("    }\n", ""));
    let two = |text: &str| text.replace("      b();\n", "      b();\n      b();\n");
    assert_eq!(java(&two(&unopened), 9).unwrap(), two(whole));
    assert_eq!(java(&whole.replace("    c();\n", "}\n    c();\n"), 9).unwrap(), whole);
}

#[test]
fn no_brace_is_guessed_in_code_without_indentation() {
    assert_eq!(java("class A {\nvoid f() {\nif (a) {\nb();\nc();\n}\n}\n", 7), None);
}

#[test]
fn no_bracket_is_guessed_in_arithmetic() {
    assert_eq!(java("x = (a + b * c;\n", 1), None);
    assert_eq!(java("f(g(a);\n", 1).unwrap(), "f(g(a));\n");
}

#[test]
fn only_quotes_that_delimit_a_string_are_straightened() {
    let text = "f(“it’s”);\ng(\"a “b”\");\nh(“c\");\n";
    assert_eq!(java(text, 1).unwrap(), "f(\"it’s\");\ng(\"a “b”\");\nh(\"c\");\n");
}

#[test]
fn a_name_is_respelt_only_if_one_other_is_near() {
    let unknown = |text: &str, name: &str| {
        mended("A.java", text, 1, "cant.resolve", &format!("cannot find symbol: variable {name}"))
    };
    assert_eq!(unknown("int total; f(totla);", "totla").unwrap(), "int total; f(total);");
    assert_eq!(unknown("int pile1; f(pile2);", "pile2"), None);
    assert_eq!(unknown("int pileA; f(pileB);", "pileB"), None);
    assert_eq!(unknown("int cart, care; f(carf);", "carf"), None);
    assert_eq!(unknown("int i; f(j);", "j"), None);
}

#[test]
fn python_gets_its_own_edits() {
    let python = |text: &str, line: usize, message: &str| mended("a.py", text, line, "", message);
    assert_eq!(python("if a  # b\n  c\n", 1, "expected ':'").unwrap(), "if a:  # b\n  c\n");
    assert_eq!(python("if a = 1:\n", 1, "invalid syntax").unwrap(), "if a == 1:\n");
    assert_eq!(python("While a:\n", 1, "invalid syntax").unwrap(), "while a:\n");
    assert_eq!(python("print 'a'\n", 1, "Missing parentheses in call to 'print'").unwrap(), "print('a')\n");
    assert_eq!(python("if a:\n    b\n   c\n", 3, "unindent does not match").unwrap(), "if a:\n    b\n    c\n");
    assert_eq!(python("if a:\n    b\n  c\n", 3, "unindent does not match"), None);
}

#[test]
fn c_gets_its_headers() {
    let added = mended("a.c", "#include <stdio.h>\nbool a;\n", 2, "", "unknown type name ‘bool’");
    assert_eq!(added.unwrap(), "#include <stdio.h>\n#include <stdbool.h>\nbool a;\n");
    let respelt = mended("a.c", "#include <stdoi.h>\n", 1, "", "stdoi.h: No such file or directory");
    assert_eq!(respelt.unwrap(), "#include <stdio.h>\n");
}

#[test]
fn a_line_of_the_wrong_shape_is_rewritten() {
    let c = |text: &str, line: usize| mended("a.c", text, line, "", "expected something").unwrap();
    assert_eq!(c("int main{\n}\n", 1), "int main(){\n}\n");
    assert_eq!(c("include <stdio.h>\n", 1), "#include <stdio.h>\n");
    assert_eq!(c("#define N 100;\nint a[N];\n", 2), "#define N 100\nint a[N];\n");
    assert_eq!(c("} else if a > f(b) {\n", 1), "} else if (a > f(b)) {\n");
    assert_eq!(java("Lab 3\nclass A {\n}\nOutput: 5\n", 1).unwrap(), "// Lab 3\nclass A {\n}\n// Output: 5\n");
}

#[test]
fn what_javac_says_of_imports_and_flow_is_mended() {
    let javac = |text: &str, line: usize, code: &str, message: &str| mended("A.java", text, line, code, message);
    let unknown = javac("import org.junit.Test;\nclass A {}\n", 1, "doesnt.exist", "package org.junit does not exist");
    assert_eq!(unknown.unwrap(), "\nclass A {}\n");
    let unset =
        |text: &str| javac(text, 2, "var.might.not.have.been.initialized", "variable b might not have been set");
    assert_eq!(unset("int a = 1, b;\nf(b);\n").unwrap(), "int a = 1, b = 0;\nf(b);\n");
    assert_eq!(unset("String b;\nf(b);\n").unwrap(), "String b = null;\nf(b);\n");
    assert_eq!(javac("return;\nbreak;\n", 2, "unreachable.stmt", "unreachable statement").unwrap(), "return;\n\n");
}

#[test]
fn no_text_and_no_line_number_makes_it_panic() {
    for text in ["", "\n", "\"", "'''", "}", "{", "é\"\\", "while (a)", "“", ")\r\n(\r\n", "\"\"\"a)", "print"] {
        for (path, line) in ["A.java", "a.py", "a.c"].into_iter().flat_map(|path| [(path, 0), (path, 1), (path, 9)]) {
            assert_ne!(mended(path, text, line, "expected", "expected ':'").as_deref(), Some(text));
        }
    }
}
