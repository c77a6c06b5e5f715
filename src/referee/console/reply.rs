//! Compares one reply with the reference's: first its logic, then what its format should be.

use super::lexicon::Lexicon;
use super::line::{self, Atom, Expected};
use crate::code::Code;
use crate::lab::console::Mark;
use crate::referee::diff::likeness;

/// Beyond this many pairs of lines, a reply is compared line by line.
const MOST_PAIRS: usize = 4_000_000;

pub struct Comparison {
    /// The reference's reply with the student's own choices, for the exact diff.
    pub expected: String,
    /// The fault, and the shape of the line that it is about.
    pub fault: Option<(Code, String)>,
    /// The shapes of the student's lines for free ones, where there is no doubt which they are.
    pub messages: Vec<String>,
}

pub fn compare(reference: &str, output: &str, waiting: bool, marks: &[&Mark], lexicon: &Lexicon) -> Comparison {
    if reference == output {
        return Comparison { expected: reference.to_owned(), fault: None, messages: Vec::new() };
    }
    let all: Vec<Expected<'_>> = reference.split('\n').map(|text| Expected::new(text, marks)).collect();
    let wanted: Vec<usize> = (0..all.len()).filter(|at| !all[*at].pattern.is_empty() || all[*at].is_free()).collect();
    let prompt = Some(all.len() - 1).filter(|last| waiting && wanted.contains(last));
    let has_free = all.iter().any(Expected::is_free);
    // A message in the student's own words may share its line with the next prompt.
    let shared = prompt
        .filter(|_| has_free)
        .and_then(|at| output.strip_suffix(all[at].text))
        .filter(|before| !before.is_empty() && !before.ends_with('\n'));
    let split = shared.map(|before| format!("{before}\n{}", &output[before.len()..]));
    let lines: Vec<(&str, Vec<Atom>)> = split
        .as_deref()
        .unwrap_or(output)
        .split('\n')
        .map(|text| (text, line::atoms(text)))
        .filter(|(_, atoms)| !atoms.is_empty())
        .collect();
    let is_own: Vec<bool> = lines.iter().map(|(text, _)| lexicon.is_own(text)).collect();

    let fits = |want: usize, have: usize| {
        let (expected, (text, atoms)) = (&all[wanted[want]], &lines[have]);
        let prompts = Some(wanted[want]) == prompt && have + 1 == lines.len();
        let reworded = || is_own[have] && lexicon.is_rewording(expected, text, prompts);
        if expected.is_free() { is_own[have] } else { line::fits(&expected.pattern, atoms) || reworded() }
    };
    let pairs = align(wanted.len(), lines.len(), fits);
    let partner = |at: usize| pairs.iter().find(|(want, _)| wanted[*want] == at).map(|(_, have)| lines[*have].0);
    let is_needed = |line: &Expected<'_>| !line.is_optional() && !lexicon.is_ornament(line.text);
    let missing = wanted.iter().copied().find(|at| partner(*at).is_none() && is_needed(&all[*at]));
    let spare: Vec<usize> = (0..lines.len()).filter(|have| pairs.iter().all(|pair| pair.1 != *have)).collect();
    let is_absorbed = |have: &usize| has_free && is_own[*have] && missing.is_none();
    let contradicts = |have: &usize| {
        let (text, atoms) = &lines[*have];
        !is_own[*have]
            || lexicon.messages.contains(&line::shape(text))
            || atoms.iter().any(|atom| matches!(atom, Atom::Number(_)))
            || wanted.iter().any(|at| likeness(all[*at].text, text) >= 0.5)
    };
    let extra = spare.iter().copied().find(|have| !is_absorbed(have) && contradicts(have));

    // Line breaks in other places are format too.
    let pattern: Vec<Atom> = all.iter().flat_map(|line| line.pattern.clone()).collect();
    let rebroken = !pattern.contains(&Atom::Anything)
        && line::fits(&pattern, &lines.iter().flat_map(|(_, atoms)| atoms.clone()).collect::<Vec<_>>());
    let fault = match (missing, extra) {
        _ if rebroken => None,
        (Some(at), _) => {
            Some((if spare.is_empty() { Code::MissingLine } else { Code::WrongValue }, line::shape(all[at].text)))
        }
        (None, Some(have))
            if wanted.iter().any(|at| partner(*at).is_none() && likeness(all[*at].text, lines[have].0) >= 0.5) =>
        {
            Some((Code::WrongValue, line::shape(lines[have].0)))
        }
        (None, Some(have)) => Some((Code::ExtraLine, line::shape(lines[have].0))),
        (None, None) => None,
    };

    let mut expected: Vec<String> = Vec::new();
    for (at, line) in all.iter().enumerate() {
        match partner(at) {
            Some(theirs) if line.is_free() => expected.push(theirs.to_owned()),
            Some(theirs) => expected.push(line.with_choices(theirs)),
            None if line.is_optional() && Some(at) != prompt => {}
            None => expected.push(line.text.to_owned()),
        }
    }
    // Around a choice, its extra lines and the blank lines are the student's too.
    let chose = has_free || wanted.iter().any(|at| all[*at].is_optional() && partner(*at).is_none());
    let full = |texts: &mut dyn Iterator<Item = &str>| {
        texts.filter(|text| !text.trim().is_empty()).map(str::to_owned).collect::<Vec<_>>()
    };
    let absorbed: Vec<&str> = spare.iter().filter(|have| is_absorbed(have)).map(|have| lines[*have].0).collect();
    let theirs = full(&mut split.as_deref().unwrap_or(output).split('\n').filter(|text| !absorbed.contains(text)));
    let same = chose
        && fault.is_none()
        && theirs == full(&mut expected.iter().map(String::as_str))
        && output.ends_with('\n') == reference.ends_with('\n');
    let free = (0..all.len()).filter(|at| all[*at].is_free() && fault.is_none() && spare.is_empty());
    let messages = free.filter_map(partner).map(line::shape).collect();
    Comparison { expected: if same { output.to_owned() } else { expected.join("\n") }, fault, messages }
}

/// The longest run of pairs in order. `similar` needs an equality, which marks do not give.
fn align(wanted: usize, present: usize, fits: impl Fn(usize, usize) -> bool) -> Vec<(usize, usize)> {
    if wanted * present > MOST_PAIRS {
        return (0..wanted.min(present)).filter(|at| fits(*at, *at)).map(|at| (at, at)).collect();
    }
    let mut longest = vec![vec![0u32; present + 1]; wanted + 1];
    for (want, have) in (0..wanted).rev().flat_map(|want| (0..present).rev().map(move |have| (want, have))) {
        longest[want][have] = (longest[want + 1][have + 1] + u32::from(fits(want, have)))
            .max(longest[want + 1][have])
            .max(longest[want][have + 1]);
    }
    let (mut want, mut have, mut pairs) = (0, 0, Vec::new());
    while want < wanted && have < present {
        if fits(want, have) && longest[want][have] == longest[want + 1][have + 1] + 1 {
            pairs.push((want, have));
            (want, have) = (want + 1, have + 1);
        } else if longest[want][have] == longest[want + 1][have] {
            want += 1;
        } else {
            have += 1;
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::console::Transcript;

    const OPENING: &str = "The Shop\n1) Buy 2) Quit\nChoice? ";
    const REFERENCE: &str = "Hello from Shop\nError: no such item\nTotal: 2.50\nTip: be nice\nChoice? ";
    const RECEIPT: &str = "The Shop\nPayment approved for apples\nGrade: B\nChange: $-1200.50\nAmount: ";

    /// The fault, and whether the format is exact too.
    fn judge(reference: &str, from: &str, to: &str) -> (Option<Code>, bool) {
        let mark = |line: &str, free, optional, tolerance| Mark { line: line.into(), free, optional, tolerance };
        let marks = [
            mark("Hello from {text}", false, false, 0.0),
            mark("Error{same}", true, false, 0.0),
            mark("Total: {number}", false, false, 0.01),
            mark("Tip: {same}", false, true, 0.0),
        ];
        let marks: Vec<&Mark> = marks.iter().collect();
        let transcripts = [REFERENCE, "Sold out\n"].map(|last| Transcript {
            scenario: String::new(),
            input: vec!["apples".into(), "2".into()],
            replies: [OPENING, RECEIPT, last].map(String::from).into(),
            ends: false,
        });
        let lexicon = Lexicon::of(transcripts.iter().map(|transcript| (transcript, marks.clone())));
        assert!(reference.contains(from), "{from}");
        let output = reference.replace(from, to);
        let Comparison { expected, fault, .. } = compare(reference, &output, true, &marks, &lexicon);
        (fault.map(|(code, _)| code), expected == output)
    }

    #[test]
    fn marked_choices_cost_nothing() {
        for (from, to) in [
            ("Shop", "My Store 2"),
            ("Error: no such item", "Oops!\n\nTry 1 to 3."),
            ("2.50", "2.51"),
            ("Tip: be nice\n", ""),
        ] {
            assert_eq!(judge(REFERENCE, from, to), (None, true), "{to}");
        }
    }

    #[test]
    fn slips_that_change_no_result_are_format() {
        for (reference, from, to) in [
            (REFERENCE, "Total: ", "TOTAL :"),
            (REFERENCE, "Choice? ", "Choise? "),
            (REFERENCE, "Choice? ", "Choice?\n"),
            (OPENING, "Buy", "Buy one"),
            (OPENING, "The Shop", "Our Store"),
            (OPENING, "The Shop\n", ""),
            (RECEIPT, "Amount: ", "Enter an amount (0 to stop): "),
            (RECEIPT, "approved", "aproved"),
            (RECEIPT, "Grade: B", "| Gradé | B |"),
            (RECEIPT, "$-1200.50", "-1,200.50"),
            (RECEIPT, "$-1200.50", "-$1200.50"),
        ] {
            assert_eq!(judge(reference, from, to), (None, false), "{to}");
        }
    }

    #[test]
    fn each_fault_of_logic_has_its_own_code() {
        for (reference, from, to, code) in [
            (REFERENCE, "2.50", "2.52", Code::WrongValue),
            (REFERENCE, "2.50", "-2.50", Code::WrongValue),
            (REFERENCE, "Error: no such item", "Sold out", Code::WrongValue),
            (REFERENCE, "Error: no such item\n", "", Code::MissingLine),
            (REFERENCE, "Total: 2.50", "Total: 2.50\nTotal: 9", Code::ExtraLine),
            (OPENING, "2) Quit", "3) Quit", Code::WrongValue),
            (OPENING, "1) Buy 2) Quit\n", "", Code::MissingLine),
            (RECEIPT, "Grade: B", "Grade: C", Code::WrongValue),
            (RECEIPT, "apples", "apple", Code::WrongValue),
            (RECEIPT, "approved", "refused", Code::WrongValue),
            (RECEIPT, "Amount: ", "Choice? ", Code::WrongValue),
            (RECEIPT, "Amount: ", "Amount: Name: ", Code::WrongValue),
            (RECEIPT, "Grade: B", "Grade: B\nError: no such item", Code::ExtraLine),
        ] {
            assert_eq!(judge(reference, from, to).0, Some(code), "{to}");
        }
    }
}
