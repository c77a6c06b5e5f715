use super::*;

const GOOD: &str = include_str!("../../../tests/fixtures/Tidy.java");

fn flawed(text: &str) -> Vec<Code> {
    let (settings, tree) = (Settings::default(), JAVA.parse(text).unwrap());
    let source = Source::new(text, &tree, &["// Use this one Scanner for all input, and do not close it."]);
    RULES.iter().filter(|rule| !(rule.detect)(&source, &settings).found.is_empty()).map(|rule| *rule.code).collect()
}

/// The same program with each step of indentation and each brace style.
fn in_every_convention(text: &str) -> Vec<String> {
    let own_line = |line: &str| match line.strip_suffix(" {") {
        Some(head) => {
            let indent = &line[..line.len() - line.trim_start().len()];
            format!("{}\n{indent}{{", head.replace("} else", &format!("}}\n{indent}else")))
        }
        None => line.to_owned(),
    };
    let braces = [text.to_owned(), text.lines().map(own_line).collect::<Vec<_>>().join("\n")];
    braces.iter().flat_map(|text| ["    ", "  ", "   ", "\t"].map(|step| text.replace("    ", step))).collect()
}

#[test]
fn every_consistent_convention_passes() {
    let tight = GOOD
        .replace(" = ", "=")
        .replace(" += ", "+=")
        .replace(" -= ", "-=")
        .replace(" == ", "==")
        .replace(" < ", "<")
        .replace(" > ", ">");
    for text in [in_every_convention(GOOD), in_every_convention(&tight)].concat() {
        assert_eq!(flawed(&text), [], "{text}");
    }
}

#[test]
fn each_rule_finds_its_flaw_and_no_other_in_every_convention() {
    for (code, from, to) in [
        (names::STYLE_NAMES, "total", "t"),
        (names::STYLE_NAMES, "total", "Total"),
        (names::STYLE_NAMES, "takeSome", "take_some"),
        (indentation::STYLE_INDENTATION, "            total += ", "        total += "),
        (indentation::STYLE_INDENTATION, "                    break;", "                        break;"),
        (whitespace::STYLE_WHITESPACE, "total = 0;", "total =0;"),
        (whitespace::STYLE_WHITESPACE, "total = 0;", "total = 0; total++;"),
        (whitespace::STYLE_WHITESPACE, "total = 0;", "total = 0;\n\n\n\n"),
        (comments::STYLE_COMMENTS, "// Say how much is left.", "// System.out.println(total);"),
        (comments::STYLE_COMMENTS, "// Say how much is left.", "// TODO: say more"),
        (method_comment::STYLE_METHOD_COMMENT, "/** Takes stones from every pile. */", "/* ******* */"),
        (
            method_comment::STYLE_METHOD_COMMENT,
            "/** Takes stones from every pile. */",
            "// Use this one Scanner for all input, and do not close it.",
        ),
    ] {
        assert!(GOOD.contains(from), "{from}");
        for text in in_every_convention(&GOOD.replace(from, to)) {
            assert_eq!(flawed(&text), [code], "{text}");
        }
    }
}

#[test]
fn each_rules_example_breaks_it_and_its_mended_form_does_not() {
    for StyleRule { code, .. } in RULES {
        let [bad, good] = code.0.example.unwrap();
        assert!(flawed(bad).contains(code) && !flawed(good).contains(code), "{code}");
    }
}

#[test]
fn a_missing_brace_is_not_bad_indentation() {
    assert_eq!(flawed(GOOD.trim_end().trim_end_matches('}')), []);
}

/// Each finding's code and line, from 1.
fn findings(text: &str) -> Vec<(&'static str, usize)> {
    let (settings, tree) = (Settings::default(), JAVA.parse(text).unwrap());
    let source = Source::new(text, &tree, &[]);
    let of = |rule: &StyleRule| {
        let code = rule.code.name();
        (rule.detect)(&source, &settings).found.into_iter().map(move |(row, _)| (code, row + 1))
    };
    RULES.iter().flat_map(of).collect()
}

#[test]
fn each_case_gets_the_verdict_on_its_first_line() {
    let cases: [(&str, &str, &[usize]); 11] = [
        ("missed-code-beside-brace", "style-whitespace", &[11, 12]),
        ("missed-commented-out-code", "style-comments", &[13]),
        ("missed-constructor-comment", "style-method-comment", &[15]),
        ("missed-else-misaligned", "style-indentation", &[15]),
        ("missed-field-comment-taken", "style-method-comment", &[16]),
        ("missed-lopsided-plus", "style-whitespace", &[11]),
        ("missed-meaningless-name", "style-names", &[13, 14]),
        ("missed-mixed-keyword-spacing", "style-whitespace", &[11]),
        ("missed-placeholder-comment", "style-method-comment", &[13]),
        ("unfair-indent-broken-paste", "", &[]),
        ("unfair-indent-knock-on", "style-indentation", &[4]),
    ];
    for (name, code, lines) in cases {
        let text = std::fs::read_to_string(format!("{}/tests/fixtures/style/{name}.java", env!("CARGO_MANIFEST_DIR")));
        assert_eq!(findings(&text.unwrap()), Vec::from_iter(lines.iter().map(|line| (code, *line))), "{name}");
    }
}

#[test]
fn other_forms_of_those_flaws_are_found() {
    const DOC: &str = "/** Takes stones from every pile. */";
    for (code, from, to) in [
        (names::STYLE_NAMES, "total", "asdasd"),
        (names::STYLE_NAMES, "total", "zzz2"),
        (names::STYLE_NAMES, "takeSome", "hjkl"),
        (indentation::STYLE_INDENTATION, "            else\n", "        else\n"),
        (whitespace::STYLE_WHITESPACE, "2*n", "2 *n"),
        (whitespace::STYLE_WHITESPACE, "if (total == 0)", "if(total == 0)"),
        (whitespace::STYLE_WHITESPACE, "} else {", "}else {"),
        (whitespace::STYLE_WHITESPACE, "piles[i];\n        }", "piles[i]; }"),
        (comments::STYLE_COMMENTS, "return 2*n;", "/* if (n > 0) {\n n = n + n;\n } */\n        return 2*n;"),
        (method_comment::STYLE_METHOD_COMMENT, DOC, "// Your solution goes here!"),
        (method_comment::STYLE_METHOD_COMMENT, DOC, "/* implement this method */"),
    ] {
        assert!(GOOD.contains(from), "{from}");
        assert_eq!(flawed(&GOOD.replace(from, to)), [code], "{to}");
    }
}

#[test]
fn what_only_resembles_a_flaw_passes() {
    const DOC: &str = "\n    /** Takes stones from every pile. */";
    for (from, to) in [
        ("total", "wert"),
        ("int total = 0;", "int total = 0;\n        SimpleDateFormat sdf = null;"),
        ("if (", "if("),
        (") {", "){"),
        ("2*n", "2*n + -1"),
        ("// Doubles a number.", "// Start here."),
        ("// Doubles a number.", "// Doubles a number.\n        // System.out.println(n);"),
        ("// Doubles a number.", "// Steps:\n        // take one;\n        // add one;\n        // give back;"),
        (DOC, "    // Takes stones from every pile.\n"),
        (DOC, "    // Empties the board."),
        (DOC, "\n    // Empties the board.\n"),
        (DOC, "\n    /** Use it so:\n     * int[] a = {1};\n     * takeSome(a);\n     * show(a);\n     */"),
        (
            "    static int twice",
            "    Tidy(int size) {\n        this.size = size;\n        fill();\n    }\n\n    static int twice",
        ),
    ] {
        assert!(GOOD.contains(from), "{from}");
        assert_eq!(flawed(&GOOD.replace(from, to)), [], "{to}");
    }
}

#[test]
fn a_block_that_is_shifted_as_one_is_one_slip_but_flat_code_is_not() {
    let flawed_lines = |indent: &str| {
        let tidy = "    void f() {\n        a();\n        b();\n        c();\n        d();\n    }\n";
        let text = format!("class A {{\n{tidy}    void g() {{\n{}    }}\n}}", format!("{indent}a();\n").repeat(3));
        let tree = JAVA.parse(&text).unwrap();
        (indentation::RULE.detect)(&Source::new(&text, &tree, &[]), &Settings::default()).flawed
    };
    assert_eq!([flawed_lines("          "), flawed_lines("    ")], [1, 3]);
}
