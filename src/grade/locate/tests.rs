use super::course::Course;
use super::cure::Standing;
use super::evidence::Episode;
use super::{roles, screen, slips};
use crate::judge::text::diff;
use crate::judge::text::exchange::Exchange;
use crate::lang::Program;
use crate::lang::probe::{Event, Sketch, TracedReply};
use crate::model::check::{self, Check};
use crate::model::code::{self, Code};
use crate::model::finding::Finding;
use crate::model::subject::Stop;
use crate::model::value::Value;
use crate::model::verdict::Verdict;
use crate::model::witness::Witness;

fn python(text: &str) -> Program {
    Program::of_text("a.py", text)
}

/// Each site runs, and prints its text.
fn step(visits: &[(usize, &str)]) -> TracedReply {
    let events = visits.iter().flat_map(|(site, text)| [Event::At(*site), Event::Printed((*text).into())]);
    TracedReply::new(events.collect(), visits.iter().map(|(_, text)| *text).collect(), Stop::Exited)
}

#[test]
fn a_value_depends_on_its_last_assignment_and_on_a_test_that_kept_off_another() {
    let program = python("best = 9\nbest = 0\nother = 1\nif n > best:\n    best = n\nprint(best)\n");
    let sketch = Sketch::of(&program).unwrap();
    let steps = [step(&[(0, ""), (1, ""), (2, ""), (3, ""), (5, "0\n")])];
    let distances = Course::of(&sketch.sites, &steps, steps[0].events.len(), 1).distances([(5, 0)].into_iter());
    let near: Vec<_> = distances.into_iter().filter(|(_, distance)| *distance <= 2).filter(|it| it.0 != 0).collect();
    assert_eq!(near, [(1, 1), (3, 2), (5, 0)]);
}

#[test]
fn a_returned_value_depends_on_the_test_that_kept_off_an_earlier_return() {
    let program = python("def fee(age):\n    if age < 5:\n        return 0\n    return 9\nn = fee(5)\nprint(n)\n");
    let sketch = Sketch::of(&program).unwrap();
    let steps = [step(&[(3, ""), (0, ""), (2, ""), (4, "9\n")])];
    let distances = Course::of(&sketch.sites, &steps, steps[0].events.len(), 2).distances([(4, 0)].into_iter());
    assert_eq!(Vec::from_iter(distances), [(0, 3), (2, 2), (3, 1), (4, 0)]);
}

#[test]
fn putting_text_together_is_not_computing() {
    let program = python("print('Sum ' + str(n))\nprint('Sum %d' % n)\nprint('Sum ' + str(n - 1))\n");
    let computes: Vec<bool> = Sketch::of(&program).unwrap().sites.iter().map(|site| site.computes).collect();
    assert_eq!(computes, [false, false, true]);
}

#[test]
fn a_call_that_ends_the_program_is_no_nearer_to_the_right_result() {
    let witness = Witness::Calls { seed: 0, calls: Vec::new(), blamed: 0, expected: Some(Value::Integer(0)) };
    let returning = |number| vec![TracedReply { result: Some(Value::Integer(number)), ..step(&[]) }];
    let shown = Episode { witness: &witness, steps: returning(1) };
    assert_eq!(shown.gain(&returning(0)), 1.0);
    assert!(shown.gain(&[step(&[])]) < 0.0);
}

#[test]
fn the_first_wrong_line_is_found_past_a_slip_in_format() {
    let program = python("print(a)\nprint(b, end='')\nprint(c)\n");
    let sketch = Sketch::of(&program).unwrap();
    let lines = screen::lines(&sketch, &step(&[(0, "pile 0:3\n"), (1, "Pile 1: "), (2, "-2\n")]));
    let wrong = screen::divergence(&lines, "\nPile 0: 3\nPile 1: 2\n").unwrap();
    assert_eq!(wrong.line.printer(wrong.column.unwrap()), Some(2));
    assert!(screen::divergence(&lines, "Pile 0: 3\nPile 1: -2\n").is_none());
}

#[test]
fn each_kind_of_slip_has_its_printer() {
    let program = python("print(a)\nprint(b)\nprint(c)\n");
    let sketch = Sketch::of(&program).unwrap();
    let named = |visits: &[(usize, &str)]| {
        let (step, expected) = (step(visits), Some("One\n\nTwo\nThree\n".to_owned()));
        let diff =
            diff::leading_to(&[Exchange { typed: None, output: step.output.clone(), waiting: false, expected }], 0);
        slips::printers(&sketch, &diff, &screen::lines(&sketch, &step))
    };
    let only = |site: usize, reason: &str| vec![(site, reason.to_owned())];
    assert_eq!(named(&[(0, "One\n\n"), (1, "two\n"), (2, "Three\n")]), only(1, "This line printed “two”."));
    let missing = "A blank line is missing just before what this line prints.";
    assert_eq!(named(&[(0, "One\n"), (1, "Two\n"), (2, "Three\n")]), only(1, missing));
    assert_eq!(
        named(&[(0, "One\n\n"), (1, "Two\n\n"), (2, "Three\n")]),
        only(1, "This line printed the extra blank line.")
    );
}

#[test]
fn an_edit_is_unsound_if_it_adds_a_fault_or_leaves_a_check_untried() {
    let style: Check = Check::new("style-names", crate::model::check::Observes::Source);
    let standing = |codes: &[Code], shares: &[(Check, f64)]| {
        let mut verdict =
            Verdict { findings: codes.iter().map(|code| Finding::fault(*code, "")).collect(), ..Verdict::default() };
        shares.iter().for_each(|(check, share)| verdict.earn(*check, *share, codes[0]));
        Standing::of(&verdict)
    };
    let before = standing(&[code::FORMAT, code::CRASH], &[(style, 0.5), (check::FORMAT, 0.9)]);
    assert!(standing(&[code::FORMAT], &[(style, 1.0), (check::FORMAT, 0.8)]).is_no_worse_than(&before));
    assert!(!standing(&[code::TIMEOUT], &[(style, 1.0)]).is_no_worse_than(&before));
    assert!(!standing(&[code::FORMAT], &[(style, 0.4)]).is_no_worse_than(&before));
    assert!(!standing(&[code::FORMAT], &[]).is_no_worse_than(&before));
}

#[test]
fn a_statement_that_only_hands_a_value_on_is_known() {
    let program =
        python("def f(a):\n    b = a\n    c.append(b)\n    b = 0\n    b = max(a)\n    b += a\n    return f(b)\n");
    let sketch = Sketch::of(&program).unwrap();
    let passes_on = Vec::from_iter((0..sketch.sites.len()).map(|at| roles::only_passes_on(&sketch, at)));
    assert_eq!(passes_on, [true, true, false, false, false, true]);
}

#[test]
fn a_test_validates_if_it_can_complain_of_what_was_typed() {
    let program = python("n = ask()\nif n < 0:\n    print('No')\nif n == 1:\n    a = 2\nif a:\n    print('Two')\n");
    let (sketch, name) = (Sketch::of(&program).unwrap(), "n".to_owned());
    let validates = |at: usize| roles::validates(&sketch.sites, at, &[&name].into(), &[0].into());
    assert_eq!([1, 3, 5].map(validates), [true, false, false]);
}

#[test]
fn a_field_is_left_over_only_in_a_later_call_that_has_not_set_it() {
    let source = "class A { static boolean up = true;\nstatic void play() { int n = 0;\nif (up) n++;\nup = !up; } }";
    let program = Program::of_text("A.java", source);
    let sketch = Sketch::of(&program).unwrap();
    let leftover = |visits: &[usize]| roles::leftover(&sketch.sites, 2, visits);
    assert_eq!([leftover(&[1, 2, 4, 1, 2]), leftover(&[1, 2]), leftover(&[1, 2, 1, 4, 2])], [Some(0), None, None]);
}

#[test]
fn a_dropped_result_and_a_total_that_is_reset_look_like_mistakes() {
    let source = "def f():\n    return 1\nwhile f():\n    a = 0\n    b = 0\n    a += f()\n    f()\n    for c in d:\n        b += 1\n";
    let program = python(source);
    let sketch = Sketch::of(&program).unwrap();
    let which =
        |is: fn(&Sketch<'_>, usize) -> bool| Vec::from_iter((0..sketch.sites.len()).filter(|at| is(&sketch, *at)));
    assert_eq!([which(roles::delegates), which(roles::resets_total), which(roles::drops_result)], [[1], [2], [5]]);
}
