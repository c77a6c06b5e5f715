//! Finds out what kind of line a question takes: a number, a word of a menu, a command, or any text.

use std::collections::BTreeSet;

use anyhow::Result;
use fastrand::Rng;

use super::form::{Field, Form, Shape};
use super::question::Answers;
use super::trial::{Outcome, Trials};
use super::{numbers, reading};
use crate::draft::clues::Where;
use crate::draft::texts::{self, escape};
use crate::judge::values::range::NumberRange;
use crate::model::input::{Input, numbers_in};

/// Words that no solution knows.
const NONSENSE: [&str; 3] = ["maple", "quince", "elk"];
const NONSENSE_LETTERS: [&str; 3] = ["k", "z", "j"];
const OPPOSITES: [(&str, &str); 4] = [("y", "n"), ("Y", "N"), ("yes", "no"), ("YES", "NO")];
/// Of a data file, the first words of so many lines are tried.
const MOST_KEYS: usize = 8;
const LONGEST_KEY: usize = 30;
const MATCHES_TRIED: usize = 8;
const MOST_OTHER_CASES: usize = 3;
/// A shorter line may just have that many fields.
const SHORTEST_LIST: i64 = 5;
const LONGEST_LIST: i64 = 50;
const SMALL: NumberRange = NumberRange { low: 1, high: 20, decimals: 0 };

/// `samples` are what the instructor has typed there.
pub fn study(trials: &mut Trials<'_, '_>, samples: &[String]) -> Result<Answers> {
    let declared = trials.walker.sketch.zip(trials.asking.site).and_then(|(it, site)| reading::shape_at(it, site));
    let is_by_character =
        trials.walker.sketch.zip(trials.asking.site).is_some_and(|(it, site)| reading::takes_characters(it, site));
    let (mut answers, mut tried) = (Answers::default(), Vec::new());
    for line in samples {
        // Its words may be any, or may have to be just those.
        let own_words = Vec::from_iter(line.split(|c: char| !c.is_alphabetic()).map(str::to_owned));
        for shape in [&trials.clues().words, &own_words].map(|words| Shape::of_sample(line, words)) {
            if shape.0.len() < 2 || shape.numbers() == 0 || tried.contains(&shape) {
                break;
            }
            let found = numbers::study(trials, &shape)?;
            if !found.taken.is_empty() {
                answers.add(found);
                tried.push(shape);
                break;
            }
        }
    }
    if answers.taken.is_empty() {
        answers = match declared.as_ref().map(|shape| (shape, &shape.0[..])) {
            Some((_, [Field::Word])) => of_text(trials, &NONSENSE)?,
            Some((_, [Field::Letter])) => of_text(trials, &NONSENSE_LETTERS)?,
            Some((shape, _)) => of_declared(trials, shape)?,
            None if is_by_character => of_characters(trials),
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

/// A solution that goes through its input by character takes anything, so no run tells what it was meant for.
/// If it looks for digits or signs, a sample has to.
fn of_characters(trials: &Trials<'_, '_>) -> Answers {
    let is_of_words = |word: &String| word.chars().all(|c| c.is_alphabetic() || c == ' ');
    if !trials.clues().words.iter().all(is_of_words) {
        return Answers::default();
    }
    let taken = vec![Form::Pattern(texts::usual(trials.clues(), true))];
    let spare = texts::rarer("", true).into_iter().map(Form::Pattern).collect();
    Answers { taken, spare, is_open: true, ..Answers::default() }
}

/// What can make 0 of a line that is no number.
const LENIENT_READERS: [&str; 10] =
    ["atoi", "atol", "atof", "strtol", "strtod", "sscanf", "stringstream", "istringstream", "except", "catch"];

fn of_any_line(trials: &mut Trials<'_, '_>) -> Result<Answers> {
    let nonsense = trials.of(NONSENSE[0])?;
    let mut matching = of_expressions(trials, &nonsense)?;
    if !matching.taken.is_empty() {
        matching.add(if trials.is_rejected(&nonsense) {
            of_words(trials, &NONSENSE)?
        } else {
            of_text(trials, &NONSENSE)?
        });
        return Ok(matching);
    }
    if let Some(shape) = with_unit(trials, &nonsense)? {
        return numbers::study(trials, &shape);
    }
    if let Some(list) = counted_list(trials, &nonsense)? {
        return Ok(Answers { taken: vec![list], is_open: true, ..Answers::default() });
    }
    let constants = trials.clues().numbers.iter().filter(|number| number.fract() == 0.0).map(f64::to_string);
    let mut numbers = Vec::new();
    for number in ["0", "1", "7"].map(str::to_owned).into_iter().chain(constants) {
        numbers.push(trials.of(&number)?);
    }
    // What comes back to the question with no word of an error has been dealt with at once, whatever follows.
    let is_dealt_with = nonsense.is_without_effect && !nonsense.sounds_like_error();
    let way = if is_dealt_with { Outcome::way } else { Outcome::later_way };
    let does_better = |number: &Outcome| {
        !trials.is_outside(number) && (trials.is_outside(&nonsense) || way(number) != way(&nonsense))
    };
    let is_read_as_zero = trials.clues().names_any(&LENIENT_READERS)
        && !trials.is_rejected(&nonsense)
        && nonsense.output() == numbers[0].output()
        && numbers[1].output() != numbers[2].output();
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
    // A command has its own fields, and a line that begins with another word is no more than an unknown one.
    let is_command = |form: &Form| matches!(form, Form::Pattern(it) if it.starts_with(char::is_alphabetic));
    if trials.is_rejected(&nonsense) && !is_numeric && !answers.taken.iter().any(is_command) {
        let fields = of_fields(trials, &nonsense)?;
        if !fields.taken.is_empty() && answers.is_open {
            answers = Answers { refused: answers.refused, messages: answers.messages, ..Answers::default() };
        }
        answers.add(fields);
        answers.add(Answers { spare: vec![Form::line("")], ..Answers::default() });
    }
    Ok(answers)
}

/// A line of numbers after a line with one. That is their count, even if the solution has no use for it.
fn counted_list(trials: &mut Trials<'_, '_>, nonsense: &Outcome) -> Result<Option<Form>> {
    let before = &trials.question.before;
    let Some(count) = before.last().and_then(Input::number).filter(|_| trials.is_outside(nonsense)) else {
        return Ok(None);
    };
    let place = numbers_in(before).len();

    let mut outputs = BTreeSet::new();
    for last in ["1", "4", "19"] {
        let outcome = trials.of(&("4 ".repeat(count.clamp(SHORTEST_LIST, LONGEST_LIST) as usize - 1) + last))?;
        if trials.is_rejected(&outcome) {
            return Ok(None);
        }
        outputs.insert(outcome.output());
    }
    Ok((outputs.len() > 1).then(|| Form::Pattern(format!("<1..20>( <1..20>){{#{place}-1}}"))))
}

/// The source's regular expressions that make a difference here.
fn of_expressions(trials: &mut Trials<'_, '_>, nonsense: &Outcome) -> Result<Answers> {
    let (clues, mut answers) = (trials.clues(), Answers::default());
    for pattern in clues.expressions.iter().filter_map(|expression| texts::matching(expression, clues)) {
        let (form, mut rng, mut matters) = (Form::Pattern(pattern.clone()), Rng::with_seed(0), false);
        for line in (0..MATCHES_TRIED).filter_map(|_| form.draw(&mut rng, &[], &[])) {
            let outcome = trials.of(line.spelling())?;
            matters |=
                !trials.is_outside(&outcome) && !has_same_output(&outcome, line.spelling(), nonsense, NONSENSE[0]);
        }
        if let Some(line) = form.draw(&mut rng, &[], &[]).filter(|_| matters && !trials.is_outside(nonsense)) {
            // Where a match must be the whole line, one with more after it is worth typing.
            let longer = format!("{line} x");
            let is_refused = has_same_output(&*trials.of(&longer)?, &longer, nonsense, NONSENSE[0]);
            answers.taken.extend(is_refused.then(|| Form::Pattern(format!("({pattern})[.x][0-9]"))));
        }
        answers.taken.extend(matters.then_some(form));
        if matters && clues.names_any(&["findall", "finditer", "sub", "find"]) {
            let part = format!("({pattern}|[a-z]{{1,3}}({pattern})?[a-z]{{0,2}}|({pattern})[a-z]{{1,3}})");
            answers.taken.push(Form::Pattern(format!("{part}[,.?]?( {part}[,.?]?){{0,4}}")));
        }
    }
    Ok(answers)
}

/// A number with a sign that the source takes off it, as in `$5` or `15%`. Programs may count on that sign.
fn with_unit(trials: &mut Trials<'_, '_>, nonsense: &Outcome) -> Result<Option<Shape>> {
    let is_unit = |piece: &str| ["$", "€", "£", "%", "°", "#"].contains(&piece);
    for (at, unit) in trials.clues().pieces.iter().filter(|(_, piece)| is_unit(piece)) {
        let is_first = *at == Where::Before || (*at == Where::Anywhere && !["%", "°"].contains(&unit.as_str()));
        let shape = |number: Field| {
            let unit = Field::Fixed(unit.clone());
            Shape(if is_first { vec![unit, number] } else { vec![number, unit] })
        };
        let (whole, decimal) =
            (trials.of(&shape(Field::Whole).line("3"))?, trials.of(&shape(Field::Decimal).line("2.5"))?);
        if trials.is_rejected(nonsense) && !trials.is_rejected(&whole) {
            // A percentage is seldom meant to have decimals, though a `float` takes them.
            let has_decimals = !trials.is_rejected(&decimal) && unit != "%";
            return Ok(Some(shape(if has_decimals { Field::Decimal } else { Field::Whole })));
        }
    }
    Ok(None)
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
        let is_ignored = outcome.is_without_effect && nonsense.is_without_effect && outcome.message == nonsense.message;
        let is_as_nonsense = !nonsense.fails_at_once() && outcome.way() == nonsense.way();
        anyhow::Ok(!trials.is_outside(&outcome) && !outcome.sounds_like_error() && !is_as_nonsense && !is_ignored)
    };
    for separator in trials.clues().separators() {
        let operation = Shape::joined(&[Whole, Field::Fixed(separator.trim().to_owned()), Whole], " ");
        let shapes = rows.iter().map(|fields| Shape::joined(fields, separator));
        for shape in shapes.chain((separator != " ").then_some(operation)) {
            if fits(trials, &shape)? {
                let usual =
                    usual_form(trials, &shape, separator)?.map(|it| Answers { taken: it, ..Answers::default() });
                answers.add(usual.map_or_else(|| of_shape(trials, &shape), Ok)?);
                break;
            }
        }
    }
    Ok(answers)
}

/// A time of day or a date, whose parts have ranges of their own.
fn usual_form(trials: &mut Trials<'_, '_>, shape: &Shape, separator: &str) -> Result<Option<Vec<Form>>> {
    let (month, day, year) = ("<1..13>", "<1..32>", "<1950..2020>");
    let candidates = match (shape.numbers(), separator) {
        (2, ":") => vec![("23:59", vec!["<0..23>:[0-5][0-9]".to_owned(), "<0..23>:(00|01|59)".to_owned()])],
        (3, "/" | "-" | ".") => {
            [("12 31 2000", [month, day, year]), ("31 12 2000", [day, month, year]), ("2000 12 31", [year, month, day])]
                .map(|(example, parts)| (example, vec![parts.join(&escape(separator))]))
                .into()
        }
        _ => Vec::new(),
    };
    for (example, patterns) in candidates {
        let outcome = trials.of(&example.replace(' ', separator))?;
        if !trials.is_rejected(&outcome) {
            return Ok(Some(patterns.into_iter().map(Form::Pattern).collect()));
        }
    }
    Ok(None)
}

/// Whether all that follows is the same, but that each line may be printed back.
fn has_same_output(outcome: &Outcome, line: &str, unknown: &Outcome, nonsense: &str) -> bool {
    let (own, other) = (outcome.output().to_lowercase(), unknown.output().to_lowercase());
    outcome.fails() == unknown.fails() && (own == other || own == other.replace(nonsense, &line.to_lowercase()))
}

/// The source's words that mean something here, each with the fields that it wants after it.
fn of_words(trials: &mut Trials<'_, '_>, nonsense: &[&str; 3]) -> Result<Answers> {
    let unknown = [trials.of(nonsense[0])?, trials.of(nonsense[1])?, trials.of(nonsense[2])?];
    let is_like_nonsense = |outcome: &Outcome, word: &str| has_same_output(outcome, word, &unknown[0], nonsense[0]);
    let is_uniform = unknown.iter().zip(nonsense).all(|(outcome, word)| is_like_nonsense(outcome, word));
    let is_known = |outcome: &Outcome, word: &str| match is_uniform {
        true => !is_like_nonsense(outcome, word),
        false => unknown.iter().all(|other| other.later_way() != outcome.later_way()),
    };

    let (mut answers, mut other_cases) = (Answers::default(), Vec::new());
    let mut words = trials.clues().words.clone();
    for file in trials.walker.sketch.iter().flat_map(|sketch| &sketch.program.data) {
        let text = file.as_source().text;
        let keys = text.lines().filter_map(|line| line.split([',', ';', ':', '\t', ' ']).next());
        words.extend(
            keys.take(MOST_KEYS).filter(|key| key.len() <= LONGEST_KEY).map(str::to_owned).chain([file.path.clone()]),
        );
    }
    // An ending is no word by itself.
    words.retain(|word| !trials.clues().pieces.contains(&(Where::After, word.clone())));
    // A literal such as "yY" lists the letters that may be typed.
    let letters = Vec::from_iter(words.iter().filter(|word| word.len() == 2).flat_map(|word| word.chars()));
    words.extend(letters.into_iter().filter(|_| is_uniform).map(String::from));
    for word in words.iter().filter(|word| {
        !word.trim().is_empty() && !word.contains(char::is_control) && (nonsense[0].len() > 1 || word.len() == 1)
    }) {
        let outcome = trials.of(word)?;
        let is_compared = trials
            .walker
            .sketch
            .zip(trials.asking.site)
            .is_some_and(|(it, site)| reading::is_compared_with(it, site, word));
        let bare = ((is_known(&outcome, word) || is_compared) && !trials.is_outside(&outcome)).then_some(&*outcome);
        let takes_more = nonsense[0].len() > 1 && is_uniform && word.starts_with(char::is_alphabetic);
        let wants_more =
            takes_more && (bare.is_some() || outcome.fails_at_once() || trials.clues().names_any(&["split"]));
        match if wants_more { command(trials, word, &outcome)? } else { None } {
            Some(shape) => answers.add(of_shape(trials, &shape)?),
            None if bare.is_some() => answers.add(Answers { taken: vec![Form::line(word)], ..Answers::default() }),
            None => continue,
        }
        let other = if word.contains(char::is_lowercase) { word.to_uppercase() } else { word.to_lowercase() };
        let in_other_case = trials.of(&other)?;
        let is_the_same = has_same_output(&in_other_case, &other, &outcome, &word.to_lowercase())
            && !is_like_nonsense(&in_other_case, &other);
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
        let only_complains = outcome.sounds_like_error() || (outcome.is_without_effect && !outcome.message.is_empty());
        if is_new && !outcome.fails_at_once() && !(only_complains && outcome.message == bare.message) {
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
        // A name that is looked up without a check has to be one that was put in.
        for name in texts::NAMES.into_iter().filter(|_| answers.taken.is_empty()) {
            let outcome = trials.of(name)?;
            if !trials.is_outside(&outcome) {
                return Ok(Answers { taken: texts::NAMES.map(Form::line).into(), ..Answers::default() });
            }
        }
        return Ok(answers);
    }
    // Where no word does better, as with a name that is looked up in vain, the message is a result.
    if answers.taken.is_empty() && !unknown.sounds_like_error() {
        answers = Answers::default();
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

    let usual = if is_letter { "[a-z]".to_owned() } else { texts::usual(clues, !is_one_word) };
    answers.taken.push(Form::Pattern(usual));
    answers.taken.extend(texts::tested(clues).into_iter().filter(|_| !is_letter).map(Form::Pattern));
    answers.is_open = true;
    let signs = String::from_iter(clues.separators().iter().map(|sign| escape(sign.trim()).replace('-', "\\-")));
    let rarer = match is_letter {
        true => vec!["[A-Z]".to_owned(), "[0-9]".to_owned(), format!("[!{signs}]")],
        false => texts::rarer(&signs, !is_one_word),
    };
    answers.spare.extend(rarer.into_iter().map(Form::Pattern));
    answers.spare.extend((!is_one_word).then(|| Form::line("")));
    Ok(answers)
}
