//! Finds out what kind of line a question takes: a number, a word of a menu, a command, or any text.

use std::collections::BTreeSet;

use anyhow::Result;

use super::form::{Field, Form, Shape};
use super::question::Answers;
use super::trial::{Outcome, Trials};
use super::walk::Branch;
use super::{numbers, reading};
use crate::draft::clues::escape;
use crate::judge::values::range::NumberRange;

/// Words that no solution knows.
const NONSENSE: [&str; 3] = ["maple", "quince", "elk"];
const NONSENSE_LETTERS: [&str; 3] = ["k", "z", "j"];
const OPPOSITES: [(&str, &str); 4] = [("y", "n"), ("Y", "N"), ("yes", "no"), ("YES", "NO")];
const MOST_OTHER_CASES: usize = 3;
const SMALL: NumberRange = NumberRange { low: 1, high: 20, decimals: 0 };

/// `samples` are what the instructor has typed there.
pub fn study(trials: &mut Trials<'_, '_>, samples: &[String]) -> Result<Answers> {
    let declared = trials.walker.sketch.zip(trials.asking.site).and_then(|(it, site)| reading::shape_at(it, site));
    let shapes = samples.iter().map(|line| Shape::of_sample(line, &trials.clues().words));
    let mut shapes = Vec::from_iter(shapes.filter(|shape| shape.0.len() > 1 && shape.numbers() > 0));
    shapes.dedup();

    let mut answers = Answers::default();
    for shape in &shapes {
        answers.add(of_shape(trials, shape)?);
    }
    if answers.taken.is_empty() {
        answers = match declared.as_ref().map(|shape| (shape, &shape.0[..])) {
            Some((_, [Field::Word])) => of_text(trials, &NONSENSE)?,
            Some((_, [Field::Letter])) => of_text(trials, &NONSENSE_LETTERS)?,
            Some((shape, _)) => of_declared(trials, shape)?,
            None => of_any_line(trials)?,
        };
    }
    answers.add(Answers { taken: samples.iter().map(Form::line).collect(), ..Answers::default() });
    Ok(answers)
}

fn of_shape(trials: &mut Trials<'_, '_>, shape: &Shape) -> Result<Answers> {
    if shape.numbers() > 0 {
        return numbers::study(trials, shape);
    }
    Ok(Answers { taken: vec![shape.form(SMALL)], ..Answers::default() })
}

fn of_declared(trials: &mut Trials<'_, '_>, shape: &Shape) -> Result<Answers> {
    let mut answers = Answers::default();
    if let Some(at) = shape.0.iter().position(|field| matches!(field, Field::Word | Field::Letter)) {
        let unknown = trials.of(&shape.line("3"))?;
        for word in trials.clues().words.iter().filter(|word| shape.0[at] == Field::Word || word.len() == 1) {
            let mut with_word = shape.clone();
            with_word.0[at] = Field::Fixed(word.clone());
            if !word.contains(' ') && trials.of(&with_word.line("3"))?.later_way() != unknown.later_way() {
                answers.add(of_shape(trials, &with_word)?);
            }
        }
        answers.spare.push(shape.form(SMALL));
    }
    if answers.taken.is_empty() {
        answers = of_shape(trials, shape)?;
    }
    let nonsense = trials.of(NONSENSE[0])?;
    if !nonsense.fails() && nonsense.is_without_effect && !nonsense.message.is_empty() && is_repeatable(trials)? {
        answers.add(refusing(trials, NONSENSE[0])?);
    }
    Ok(answers)
}

/// Whether the solution takes nonsense off its input, and does not only stumble over it.
fn is_repeatable(trials: &mut Trials<'_, '_>) -> Result<bool> {
    Ok(trials.of(NONSENSE[0])?.output() == trials.of(NONSENSE[1])?.output())
}

fn refusing(trials: &mut Trials<'_, '_>, line: &str) -> Result<Answers> {
    let outcome = trials.of(line)?;
    Ok(Answers { refused: vec![Form::line(line)], messages: trials.error_messages(&outcome), ..Answers::default() })
}

fn of_any_line(trials: &mut Trials<'_, '_>) -> Result<Answers> {
    let nonsense = trials.of(NONSENSE[0])?;
    let constants = trials.clues().numbers.iter().filter(|number| number.fract() == 0.0).map(f64::to_string);
    let mut numbers = Vec::new();
    for number in ["0", "1", "7"].map(str::to_owned).into_iter().chain(constants) {
        numbers.push(trials.of(&number)?);
    }
    let does_better = |number: &Outcome| {
        !trials.is_outside(number) && (trials.is_outside(&nonsense) || number.later_way() != nonsense.later_way())
    };
    // As `atoi` has it.
    let is_read_as_zero = nonsense.output() == numbers[0].output() && numbers[1].output() != numbers[2].output();
    let is_numeric = is_read_as_zero || (trials.is_rejected(&nonsense) && numbers.iter().any(|it| does_better(it)));

    let mut answers = if is_numeric { of_number(trials)? } else { Answers::default() };
    if answers.taken.is_empty() {
        answers = of_text(trials, &NONSENSE)?;
    } else if !is_read_as_zero {
        let Answers { taken, refused, messages, .. } = of_words(trials, &NONSENSE)?;
        let is_word = |form: &Form| form.spelling().starts_with(char::is_alphabetic);
        answers.add(Answers {
            taken: taken.into_iter().filter(is_word).collect(),
            refused,
            messages,
            ..Answers::default()
        });
        answers.spare.push(Form::line(""));
    }
    if trials.is_rejected(&nonsense) && !is_numeric {
        answers.add(of_fields(trials, &nonsense)?);
    }
    Ok(answers)
}

fn of_number(trials: &mut Trials<'_, '_>) -> Result<Answers> {
    let (nonsense, decimal) = (trials.of(NONSENSE[0])?, trials.of("2.5")?);
    let is_like_nonsense = |outcome: &Outcome| !nonsense.fails_at_once() && outcome.way() == nonsense.way();
    let is_cut_off = decimal.output() == trials.of("2")?.output() && !trials.clues().names_any(&DECIMAL_READERS);
    let takes_decimals = !trials.is_outside(&decimal) && !is_like_nonsense(&decimal) && !is_cut_off;
    let shape = Shape(vec![if takes_decimals { Field::Decimal } else { Field::Whole }]);
    let mut answers = numbers::study(trials, &shape)?;

    let list = trials.of("3 1 2")?;
    if !trials.is_rejected(&list) && list.output() != trials.of("3")?.output() {
        let number = if takes_decimals { "<1.0..20.0>" } else { "<1..20>" };
        answers.taken = vec![Form::Pattern(format!("{number}( {number}){{1,7}}"))];
        answers.spare = vec![Form::Pattern("<-9..9>( <-9..9>){1,7}".to_owned())];
    }
    Ok(answers)
}

const DECIMAL_READERS: [&str; 6] = ["float", "parseDouble", "parseFloat", "atof", "strtod", "stod"];

/// Lines of several fields, as in `3/4`, `2 + 2` or `Ann 12`.
fn of_fields(trials: &mut Trials<'_, '_>, nonsense: &Outcome) -> Result<Answers> {
    use Field::{Whole, Word};
    let rows: [&[Field]; 8] = [
        &[Word, Word],
        &[Word, Whole],
        &[Whole, Word],
        &[Whole, Whole],
        &[Word, Word, Whole],
        &[Word, Whole, Whole],
        &[Whole, Whole, Whole],
        &[Whole, Whole, Whole, Whole],
    ];
    let mut answers = Answers::default();
    let fits = |trials: &mut Trials<'_, '_>, shape: &Shape| {
        let outcome = trials.of(&shape.line("3"))?;
        let is_as_nonsense = !nonsense.fails_at_once() && outcome.way() == nonsense.way();
        anyhow::Ok(!trials.is_outside(&outcome) && !outcome.sounds_like_error() && !is_as_nonsense)
    };
    for separator in trials.clues().separators() {
        let operation = Shape::joined(&[Whole, Field::Fixed(separator.trim().to_owned()), Whole], " ");
        let shapes = rows.iter().map(|fields| Shape::joined(fields, separator));
        for shape in shapes.chain((separator != " ").then_some(operation)) {
            if fits(trials, &shape)? {
                answers.add(of_shape(trials, &shape)?);
                break;
            }
        }
    }
    Ok(answers)
}

/// All that follows a line, apart from the line itself.
fn effect(outcome: &Outcome, line: &str) -> (BTreeSet<Branch>, String, bool) {
    let output = outcome.output().to_lowercase();
    (
        outcome.later_way(),
        if line.len() > 2 { output.replace(&line.to_lowercase(), "") } else { output },
        outcome.fails(),
    )
}

/// The source's words that mean something here, each with the fields that it wants after it.
fn of_words(trials: &mut Trials<'_, '_>, nonsense: &[&str; 3]) -> Result<Answers> {
    let mut unknown = Vec::new();
    for word in nonsense {
        unknown.push(effect(&*trials.of(word)?, word));
    }
    let is_uniform = unknown.iter().all(|other| other.1 == unknown[0].1);
    let is_known = |outcome: &Outcome, word: &str| match effect(outcome, word) {
        (way, output, _) if is_uniform && word.len() > 2 => {
            output != unknown[0].1 || (way != unknown[0].0 && outcome.fails_at_once())
        }
        (way, output, _) => {
            unknown.iter().all(|other| other.0 != way)
                || (is_uniform && output != unknown[0].1 && !output.contains(&word.to_lowercase()))
        }
    };

    let (mut answers, mut other_cases) = (Answers::default(), Vec::new());
    let mut words = trials.clues().words.clone();
    words.extend(trials.walker.sketch.iter().flat_map(|it| it.program.data.iter().map(|file| file.path.clone())));
    // A literal such as "yY" lists the letters that may be typed.
    let letters = Vec::from_iter(words.iter().filter(|word| word.len() == 2).flat_map(|word| word.chars()));
    words.extend(letters.into_iter().filter(|_| is_uniform).map(String::from));
    for word in words.iter().filter(|word| !word.trim().is_empty() && (nonsense[0].len() > 1 || word.len() == 1)) {
        let outcome = trials.of(word)?;
        let bare = (is_known(&outcome, word) && !trials.is_outside(&outcome)).then_some(&*outcome);
        let takes_more = nonsense[0].len() > 1 && is_uniform && word.starts_with(char::is_alphabetic);
        let wants_more =
            takes_more && (bare.is_some() || outcome.fails_at_once() || trials.clues().names_any(&["split"]));
        match if wants_more { command(trials, word, &outcome)? } else { None } {
            Some(shape) => answers.add(of_shape(trials, &shape)?),
            None if bare.is_some() => answers.add(Answers { taken: vec![Form::line(word)], ..Answers::default() }),
            None => continue,
        }
        let other = if word.contains(char::is_lowercase) { word.to_uppercase() } else { word.to_lowercase() };
        let is_the_same = effect(&*trials.of(&other)?, &other).1 == effect(&outcome, word).1;
        other_cases.extend((bare.is_some() && is_uniform && is_the_same).then_some(Form::line(other)));
    }
    other_cases.truncate(MOST_OTHER_CASES);
    answers.add(Answers { taken: other_cases, ..Answers::default() });

    let outcome = trials.of(nonsense[0])?;
    if !trials.is_outside(&outcome) && trials.is_rejected(&outcome) && is_uniform {
        answers.add(refusing(trials, nonsense[0])?);
    }
    Ok(answers)
}

/// The shortest line that begins with this word and gets further than the word alone, and than nonsense in its place.
fn command(trials: &mut Trials<'_, '_>, word: &str, bare: &Outcome) -> Result<Option<Shape>> {
    use Field::{Whole, Word};
    let tails: [&[Field]; 5] = [&[Word], &[Whole], &[Word, Word], &[Word, Whole], &[Whole, Whole]];
    for tail in tails {
        let shape = |first: &str| Shape::joined(&[&[Field::Fixed(first.to_owned())], tail].concat(), " ");
        let (outcome, unknown) = (trials.of(&shape(word).line("3"))?, trials.of(&shape(NONSENSE[0]).line("3"))?);
        let is_new = outcome.way() != unknown.way() && (bare.fails_at_once() || outcome.way() != bare.way());
        if is_new && !outcome.fails_at_once() && !(outcome.sounds_like_error() && outcome.message == bare.message) {
            return Ok(Some(shape(word)));
        }
    }
    Ok(None)
}

fn of_text(trials: &mut Trials<'_, '_>, nonsense: &[&str; 3]) -> Result<Answers> {
    let mut answers = of_words(trials, nonsense)?;
    let (unknown, clues) = (trials.of(nonsense[0])?, trials.clues());
    let is_one_word =
        trials.walker.sketch.zip(trials.asking.site).is_some_and(|(it, at)| reading::takes_one_word(it, at));
    let is_letter = nonsense[0].len() == 1;
    if trials.is_outside(&unknown) {
        return Ok(answers);
    }
    if !answers.refused.is_empty() && !answers.taken.is_empty() {
        answers.spare.extend((!is_one_word).then(|| Form::line("")));
        return Ok(answers);
    }

    // Where all but "y" means no, "n" stands for the rest.
    let is_taken = |word: &str| answers.taken.contains(&Form::line(word));
    let opposites = OPPOSITES.iter().flat_map(|(yes, no)| [(*yes, *no), (*no, *yes)]);
    if let Some((_, other)) = opposites.into_iter().find(|(word, _)| is_taken(word))
        && unknown.output() == trials.of(nonsense[1])?.output()
    {
        answers.add(Answers { taken: vec![Form::line(other)], ..Answers::default() });
        answers.spare.push(Form::line(nonsense[0]));
        return Ok(answers);
    }

    let usual = if is_letter { "[a-z]".to_owned() } else { clues.usual_text(!is_one_word) };
    answers.taken.push(Form::Pattern(usual));
    answers.is_open = true;
    let signs = String::from_iter(clues.separators().iter().map(|sign| escape(sign.trim()).replace('-', "\\-")));
    let rarer = match is_letter {
        true => vec!["[A-Z]".to_owned(), "[0-9]".to_owned(), format!("[!{signs}]")],
        false => rarer_texts(&signs, is_one_word),
    };
    answers.spare.extend(rarer.into_iter().map(Form::Pattern));
    answers.spare.extend((!is_one_word).then(|| Form::line("")));
    Ok(answers)
}

fn rarer_texts(signs: &str, is_one_word: bool) -> Vec<String> {
    let mut patterns = vec![
        "[ab]{1,6}".to_owned(),
        "[A-Za-z]{1,8}".to_owned(),
        "[0-9]{1,6}".to_owned(),
        "[A-Z]{1,4}[0-9]{0,3}[A-Z]?".to_owned(),
        "[A-Z][a-z]{2,8}[0-9]{1,3}[!#]?".to_owned(),
        format!("[a-c0-2.{signs}]{{1,10}}"),
    ];
    if !is_one_word {
        patterns.extend(["[a-z]{1,6}( [a-z]{1,6}){1,4}", "[0-9]{1,3}( [0-9]{1,3}){1,4}"].map(str::to_owned));
    }
    patterns
}
