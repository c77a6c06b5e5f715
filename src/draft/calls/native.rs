//! Drafts a lab of calls in C or C++, with values that the solution can take without misusing memory.

use anyhow::{Context, Result};

use super::kind::{Kind, Span};
use super::members::{Member, Parameter};
use super::writing::LEAVES_OUT;
use super::{HIGHEST_WITHOUT_OVERFLOW, spans};
use crate::draft::account::Account;
use crate::draft::clues::Clues;
use crate::draft::{Drafted, Solution, texts};
use crate::examiners::native_draft::{self, Advice, Plain};
use crate::lang::probe::Sketch;
use crate::lang::{Language, Program};

/// The highest number, and whether texts get room to grow. Each is tried where the one before was too much.
const ATTEMPTS: [(i64, bool); 5] = [
    (i64::MAX, false),
    (i64::MAX, true),
    (HIGHEST_WITHOUT_OVERFLOW, false),
    (HIGHEST_POWER, false),
    (HIGHEST_POWER, true),
];
/// This to the power of itself still fits an `int`.
const HIGHEST_POWER: i64 = 7;
/// Few letters, so that one text is often found in another.
const ALIKE_TEXTS: &str = "[ab]{0,5}";

pub fn draft(language: &'static dyn Language, solution: &Solution) -> Result<Drafted> {
    let files = &solution.work.files;
    let program = Program::of_sources(language, files.clone());
    let (clues, sketch) = (Clues::of(&program), Sketch::of(&program));
    let attempt = |(highest, gives_room): (i64, bool)| {
        let values = |plain: &Plain<'_>| values(plain, highest, sketch.as_ref(), &clues);
        let draft =
            native_draft::settings(language, files, &Advice { more_keys: LEAVES_OUT, gives_room, values: &values });
        draft.context("it has no main, and no function that a lab could call")
    };

    let mut drafts = ATTEMPTS.into_iter().map(attempt).collect::<Result<Vec<_>>>()?;
    drafts.dedup();
    let sound = drafts.iter().position(|(tables, _)| is_sound(solution, language, tables));
    // If none is, the first gives the message.
    let (tables, input) = drafts.swap_remove(sound.unwrap_or(0));
    let (unreached, _) = super::reach(solution, language, &tables)?;
    let guesses =
        vec!["The values in [calls.values] are small and ordinary. Widen them to what your handout covers.".to_owned()];
    let account = Account { heading: "It calls", input, unreached, guesses, ..Account::default() };
    Ok(Drafted { languages: vec![language], tables, scenarios: Vec::new(), account })
}

fn is_sound(solution: &Solution, language: &'static dyn Language, tables: &str) -> bool {
    let Ok(lab) = solution.load(solution.files(&[language], tables)) else { return false };
    crate::draft::grader(&lab).is_ok_and(|grader| crate::draft::memory_problems(&grader).is_empty())
}

fn values(plain: &Plain<'_>, highest: i64, sketch: Option<&Sketch<'_>>, clues: &Clues) -> String {
    let member = Member { source: plain.source.to_owned(), ..Member::default() };
    let span =
        spans::of(&member, &Parameter { name: plain.parameter.to_owned(), ..Parameter::default() }, sketch, clues);
    let text = [&span.text, texts::ANY_CHARACTERS, ALIKE_TEXTS].join("|");
    let span = Span { high: span.high.min(highest), text, ..span };
    match plain.type_name {
        "char" => Kind::Letter.form(&span),
        "string" => Kind::Text.form(&span),
        "double" => Kind::Decimal.form(&span),
        "unsigned" => Kind::Whole.form(&Span { has_negatives: false, ..span }),
        _ => Kind::Whole.form(&span),
    }
}
