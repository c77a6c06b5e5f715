//! What each parameter is given: numbers as far as the solution's own limits, and what its demo and its data suggest.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::entry::Entry;
use super::kind::{Kind, Span, USUAL_HIGHEST};
use super::members::{COMPARISONS, Member, Parameter, Role};
use crate::draft::clues::{Clues, number_of};
use crate::draft::texts;
use crate::judge::text::token;
use crate::lang::probe::Sketch;
use crate::model::source::DataFile;
use crate::model::value::Value;

const PLACES: [&str; 7] = ["index", "idx", "pos", "position", "row", "col", "column"];
const CALENDAR: [(&str, (i64, i64)); 4] =
    [("day", (1, 28)), ("month", (1, 12)), ("hour", (0, 23)), ("minute", (0, 59))];
const PRINTABLE: (i64, i64) = (32, 126);
const SHARES: [&str; 3] = ["probability", "fraction", "chance"];
static RANGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<0\.\.[0-9]+>").expect("the pattern is valid"));
const FILES: [&str; 2] = ["file", "path"];
/// A smaller table in a demo is only an example. One so large is a board, whose size the handout sets.
const FEWEST_FIXED_ROWS: usize = 5;
const HIGHEST_PLACE: i64 = 5;
const MOST_WORDS: usize = 8;

pub fn of(member: &Member, parameter: &Parameter, sketch: Option<&Sketch<'_>>, clues: &Clues) -> Span {
    let (name, code) = (&parameter.name, member.source.replace(' ', ""));
    let compares = |signs: &[&str]| {
        let words = || {
            code.split(|c: char| "(&|:,".contains(c))
                .map(|part| part.trim_start_matches("if").trim_start_matches("elif"))
        };
        signs.iter().any(|sign| words().any(|part| part.contains(&format!("{name}{sign}"))))
    };
    let is_place = is_place(parameter);
    let is_given_to = |calls: &[&str]| calls.iter().any(|call| code.contains(&format!("{call}({name}")));
    let checks_type = member.throws.contains("TypeError") && is_given_to(&["type", "isinstance"]);
    let refuses = !member.throws.is_empty() || ["return-1", "return(-1)"].iter().any(|it| code.contains(it));
    let has_negatives = compares(&["<0", ">=0"])
        || code.contains(&format!("0<={name}"))
        || is_given_to(&["abs"])
        || (compares(&["<=0", ">0", "<1"]) && refuses);
    let takes_zero = is_place
        || has_negatives
        || compares(&["==0", "!=0", "<=0", ">0", "<1", ">=1"])
        || code.contains("ZeroDivisionError");

    let limit =
        sketch.and_then(|sketch| limit(sketch, name)).map(|limit| limit as i64).filter(|it| *it >= USUAL_HIGHEST);
    // A constructor seldom checks what its methods keep to.
    let beyond = |limit: i64| {
        if member.role == Role::Constructor && member.throws.is_empty() { limit } else { limit + limit / 4 }
    };
    let lower = member.source.to_lowercase();
    let is_compared =
        |word: &&String| ["\"", "'"].iter().any(|quote| member.source.contains(&format!("{quote}{word}{quote}")));
    let words = clues.words.iter().filter(is_compared).filter(|word| !clues.is_piece(word) && !word.contains(' '));
    let is_chosen_by_word = ["==", ".equals", "in(", "in["].iter().any(|sign| code.contains(&format!("{name}{sign}")))
        || code.contains(&format!("switch({name}"));
    let usual_high = if is_place { HIGHEST_PLACE } else { limit.map_or(USUAL_HIGHEST, beyond) };
    // Only a member that refuses other dates is given any.
    let on_calendar = CALENDAR.iter().find(|(part, _)| name.eq_ignore_ascii_case(part) && member.throws.is_empty());
    // C passes a character as a number.
    let as_character = compares(&[">='", "<='", "<'", ">'"]).then_some(PRINTABLE);
    let (low, high) =
        on_calendar.map(|(_, range)| *range).or(as_character).unwrap_or((i64::from(!takes_zero), usual_high));
    Span {
        low,
        high,
        has_negatives,
        is_share: SHARES.iter().any(|word| name.to_lowercase().ends_with(word)),
        grid: None,
        length: None,
        may_be_null: parameter.may_be_null(member),
        may_be_mistyped: checks_type && !COMPARISONS.contains(&member.name.as_str()),
        is_stepped: ["ceil(", "floor("].iter().any(|call| code.contains(call)),
        text: usual_text(clues),
        words: words.filter(|_| is_chosen_by_word).take(MOST_WORDS).cloned().collect(),
        is_sorted: lower.replace("sorted(", "").replace("unsorted", "").contains("sorted")
            || member.name.to_lowercase().contains("binary"),
    }
}

fn is_place(parameter: &Parameter) -> bool {
    let name = parameter.name.to_lowercase();
    PLACES.contains(&name.trim_end_matches(char::is_numeric).trim_end_matches("_no"))
}

/// `passed` is what the solution's demo gives each parameter.
pub fn follow_demo(Entry { member, spans, .. }: &mut Entry, passed: &[Vec<Value>]) {
    for ((parameter, span), values) in member.parameters.iter_mut().zip(spans.iter_mut()).zip(passed) {
        parameter.kind = parameter.kind.take().or_else(|| values.iter().find_map(Kind::of_value));
        let texts = values.iter().filter_map(|value| if let Value::Text(text) = value { Some(text) } else { None });
        span.words.extend(BTreeSet::from_iter(texts).into_iter().take(MOST_WORDS).cloned());
        span.grid = values.first().and_then(sides).filter(|[rows, _]| *rows >= FEWEST_FIXED_ROWS);

        let numbers = Vec::from_iter(values.iter().flat_map(Value::with_all_parts).filter_map(Value::integer));
        span.has_negatives |= numbers.iter().any(|number| *number < 0);
        if let Some([rows, _]) = span.grid {
            // The empty board of a demo does not show what a cell may hold.
            let highest = numbers.iter().copied().max().filter(|highest| *highest > 0);
            (span.low, span.high) = (i64::from(!numbers.contains(&0)), highest.unwrap_or(rows as i64));
        }
    }

    // Lists that go side by side in every example are most likely meant to.
    let lengths = |values: &Vec<Value>| {
        Vec::from_iter(values.iter().filter(|it| matches!(it, Value::List(_))).filter_map(Value::size))
    };
    for (span, own) in spans.iter_mut().zip(passed.iter().map(lengths)) {
        let has_twin = passed.iter().filter(|other| lengths(other) == own).count() > 1;
        span.length = own.iter().copied().max().filter(|_| has_twin);
    }

    let Some(board) = spans.iter().find(|span| span.grid.is_some()).cloned() else { return };
    let side = board.grid.into_iter().flatten().min().unwrap_or(1) as i64;
    for (parameter, span) in member.parameters.iter().zip(spans).filter(|(_, span)| span.grid.is_none()) {
        (span.low, span.high) = if is_place(parameter) { (0, side - 1) } else { (1, board.high) };
    }
}

/// Of a list whose items are lists of one length.
fn sides(value: &Value) -> Option<[usize; 2]> {
    let Value::List(rows) = value else { return None };
    let columns = rows.first()?.size()?;
    rows.iter().all(|row| matches!(row, Value::List(cells) if cells.len() == columns)).then_some([rows.len(), columns])
}

/// A parameter that names a file gets those beside the solution, and the texts that come with it get their words.
pub fn follow_data(Entry { member, spans, .. }: &mut Entry, data: &[DataFile]) {
    let is_named = |file: &DataFile| spans.iter().any(|span| span.words.contains(&file.path));
    let ending = |file: &DataFile| file.path.rsplit('.').next().map(str::to_owned);
    let Some(example) = data.iter().find(|file| is_named(file)).or(data.first()) else { return };
    let files = Vec::from_iter(data.iter().filter(|file| ending(file) == ending(example)));
    let names_file = |(parameter, span): (&Parameter, &Span)| {
        span.words.contains(&example.path) || FILES.iter().any(|word| parameter.name.to_lowercase().contains(word))
    };
    let Some(at) = member.parameters.iter().zip(spans.iter()).position(names_file) else { return };

    member.parameters[at].kind = Some(Kind::OneOf(files.iter().map(|file| file.path.clone()).collect()));
    let words = BTreeSet::from_iter(token::words(&example.as_source().text));
    let words = Vec::from_iter(words.iter().step_by(words.len().div_ceil(MOST_WORDS).max(1)).cloned());
    spans.iter_mut().for_each(|span| span.words.extend(words.clone()));
}

/// With what the source's own expressions match. Only a typed line may have ranges in its pattern.
fn usual_text(clues: &Clues) -> String {
    let matching = clues.expressions.iter().filter_map(|expression| texts::matching(expression, clues));
    let without_ranges = matching.map(|pattern| RANGE.replace_all(&pattern, "[1-9][0-9]?").into_owned());
    Vec::from_iter(
        [texts::usual(clues, true)]
            .into_iter()
            .chain(texts::tested(clues))
            .chain(texts::of_alphabet(clues))
            .chain(clues.names_any(&["ord"]).then(|| texts::ANY_CHARACTERS.to_owned()))
            .chain(without_ranges),
    )
    .join("|")
}

/// The greatest constant in a test, a `min` or a `max` that the value comes to, unscaled.
fn limit(sketch: &Sketch<'_>, name: &str) -> Option<f64> {
    let mut holders = BTreeSet::from([name.to_owned()]);
    let sites = || sketch.sites.iter().enumerate();
    loop {
        let known = holders.len();
        for (at, site) in sites() {
            if !site.uses.is_disjoint(&holders) && !sketch.source_of(at).contains(['*', '/', '%']) {
                holders.extend(site.changes.iter().cloned());
            }
        }
        if holders.len() == known {
            break;
        }
    }
    let limits = sites().filter(|(at, site)| {
        let is_test = site.is_test() || sketch.source_of(*at).contains(['<', '>', '%']);
        let is_bound = ["min(", "max("].iter().any(|call| sketch.source_of(*at).contains(call));
        (is_test || is_bound) && !site.uses.is_disjoint(&holders) && !sketch.source_of(*at).contains('"')
    });
    let words = limits.flat_map(|(at, _)| sketch.source_of(at).split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter_map(|word| number_of(word, &sketch.program.sources)).filter(|number| *number < 1e8).reduce(f64::max)
}
