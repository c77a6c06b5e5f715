use super::*;

const GOOD: &str = include_str!("../../tests/fixtures/Tidy.java");

fn flawed(text: &str) -> Vec<Code> {
    let (lab, tree) = (Lab::open("stones").unwrap(), syntax::parse(text).unwrap());
    let source = Source::new(text, &tree, &["// Use this one Scanner for all input, and do not close it."]);
    RULES.iter().filter(|rule| !(rule.detect)(&source, &lab.style).found.is_empty()).map(|rule| rule.code).collect()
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
        (Code::StyleNames, "total", "t"),
        (Code::StyleNames, "total", "Total"),
        (Code::StyleNames, "takeSome", "take_some"),
        (Code::StyleIndentation, "            total += ", "        total += "),
        (Code::StyleIndentation, "                    break;", "                        break;"),
        (Code::StyleWhitespace, "total = 0;", "total =0;"),
        (Code::StyleWhitespace, "total = 0;", "total = 0; total++;"),
        (Code::StyleWhitespace, "total = 0;", "total = 0;\n\n\n\n"),
        (Code::StyleComments, "// Say how much is left.", "// System.out.println(total);"),
        (Code::StyleComments, "// Say how much is left.", "// TODO: say more"),
        (Code::StyleMethodComment, "/** Takes stones from every pile. */", "/* ******* */"),
        (
            Code::StyleMethodComment,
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
    for Rule { code, example: [bad, good], .. } in &RULES {
        assert!(flawed(bad).contains(code) && !flawed(good).contains(code), "{code}");
    }
}

#[test]
fn a_missing_brace_is_not_bad_indentation() {
    assert_eq!(flawed(GOOD.trim_end().trim_end_matches('}')), []);
}
