//! Changes that need no other program, and that are too wide for an edit of one expression.

use std::collections::BTreeSet;

use super::outline::{Block, Family, Routine, Statement};
use super::{Change, renaming};
use crate::lang::mutation::Splice;

/// In a longer routine, there are too many ways to take one variable for another.
const MOST_STATEMENTS_FOR_NAMES: usize = 14;
const OTHER_TYPES: [(&str, &[&str]); 3] =
    [("int", &["long", "float", "double"]), ("float", &["double", "int"]), ("char", &["int"])];
const OTHER_CONVERSIONS: [(&str, &str); 5] = [("%d", "%f"), ("%f", "%d"), ("%f", "%lf"), ("%lf", "%f"), ("%d", "%ld")];

fn slight(splices: Vec<Splice>) -> Change {
    Change { splices, statements: 1, words: 1 }
}

pub fn all(routine: &Routine, has_braces: bool) -> Vec<Change> {
    let mut changes = Vec::new();
    for block in routine.body.blocks() {
        for at in 0..block.statements.len() {
            changes
                .extend([out_of_its_block, into_the_block, out_of_else].iter().filter_map(|it| it(routine, block, at)));
        }
    }
    changes.extend(if has_braces { of_declarations(routine) } else { of_results(routine) });
    changes.extend(other_names(routine));
    changes.extend(fixed_numbers(routine));
    changes
}

fn code_of(routine: &Routine, statement: &Statement) -> String {
    routine.unindented(statement, routine.text(&statement.bytes))
}

fn is_else(routine: &Routine, statement: &Statement) -> bool {
    statement.family == Family::Branch && routine.text(&statement.head).starts_with("el")
}

/// The last statement of a loop or a branch belongs after it.
fn out_of_its_block(routine: &Routine, block: &Block, at: usize) -> Option<Change> {
    let [_, .., last] = &block.statements[at].block.statements[..] else { return None };
    let after = routine.insertion(block, at + 1, &code_of(routine, last))?;
    Some(slight(vec![(last.bytes.clone(), String::new()), after]))
}

/// The statement after a loop or a branch belongs inside it.
fn into_the_block(routine: &Routine, block: &Block, at: usize) -> Option<Change> {
    let (inner, next) = (&block.statements[at].block, block.statements.get(at + 1)?);
    let inside = routine.insertion(inner, inner.statements.len(), &code_of(routine, next))?;
    (!is_else(routine, next)).then(|| slight(vec![inside, (next.bytes.clone(), String::new())]))
}

/// A search gives up in its first round, with an `else` whose statement belongs after the loop.
fn out_of_else(routine: &Routine, block: &Block, at: usize) -> Option<Change> {
    let search = Some(&block.statements[at]).filter(|it| it.family == Family::Loop)?;
    let arm = search.block.statements.last().filter(|it| is_else(routine, it))?;
    let [only] = &arm.block.statements[..] else { return None };
    let is_last = at + 1 == block.statements.len();
    let after = routine.insertion(block, at + 1, &code_of(routine, only)).filter(|_| is_last);
    Some(slight([(arm.bytes.clone(), String::new())].into_iter().chain(after).collect()))
}

/// In Python, a result that is printed, dropped, or taken from a method that gives none.
fn of_results(routine: &Routine) -> Vec<Change> {
    let (body, mut changes) = (&routine.body, Vec::new());
    let statements = body.blocks().into_iter().flat_map(|block| &block.statements);
    for statement in statements.filter(|it| it.family == Family::Simple) {
        let (code, line_break) = (routine.text(&statement.bytes), format!("\n{}", routine.indentation(statement)));
        let is_on_object =
            |call: &&str| call.ends_with(')') && call.split('(').next().is_some_and(|it| it.contains('.'));
        let printed = code.strip_prefix("print(").and_then(|rest| rest.strip_suffix(')'));
        let mut news = Vec::from_iter(printed.map(|value| format!("return {value}")));
        if let Some(call) = code.strip_prefix("return ").filter(is_on_object) {
            news.extend(call.split_once('.').map(|(object, _)| format!("{call}{line_break}return {object}")));
        } else if let Some((_, call)) = code.split_once(" = ").filter(|(_, call)| is_on_object(call)) {
            news.push(call.to_owned());
        } else if code.ends_with(')') && !code.starts_with("return") && !code.contains(" = ") {
            news.push(format!("return {code}"));
        }
        changes.extend(news.into_iter().map(|new| slight(vec![(statement.bytes.clone(), new)])));
    }

    let lengths = routine.parameters.iter().map(|name| format!("len({name})"));
    let values = routine.names().into_iter().chain(["True", "False", "0"]).map(str::to_owned).chain(lengths);
    let at_end = |value| routine.insertion(body, body.statements.len(), &format!("return {value}"));
    changes.extend(values.filter_map(at_end).map(|splice| slight(vec![splice])));
    changes
}

/// A first value that is missing, another type, or another conversion for it.
fn of_declarations(routine: &Routine) -> Vec<Change> {
    let mut splices = Vec::new();
    for (word, spelling) in routine.words.iter().zip(routine.spellings()) {
        let firsts = ["0", "1"].iter().filter(|_| word.is_unset).map(|value| format!("{spelling} = {value}"));
        let types = OTHER_TYPES.iter().filter(|(old, _)| *old == spelling).flat_map(|(_, news)| *news);
        let conversions = OTHER_CONVERSIONS.iter().filter(|(old, _)| spelling.contains(old));
        let conversions = conversions.map(|(old, new)| spelling.replace(old, new));
        let news = firsts.chain(types.map(|new| (*new).to_owned())).chain(conversions);
        splices.extend(news.map(|new| (word.bytes.clone(), new)));
    }
    splices.into_iter().map(|splice| slight(vec![splice])).collect()
}

/// One use of a variable, where another was meant. That one must be used in such a place elsewhere, or it would
/// pass only by the luck of its values.
fn other_names(routine: &Routine) -> Vec<Change> {
    let (names, mut changes) = (routine.names(), Vec::new());
    let is_short = routine.body.size() <= MOST_STATEMENTS_FOR_NAMES;
    let mut seen = Vec::from_iter(routine.parameters.iter().map(String::as_str));
    for (at, word) in routine.words.iter().enumerate().filter(|(_, word)| is_short && word.is_name) {
        let name = routine.text(&word.bytes);
        if !seen.contains(&name) {
            seen.push(name);
            continue;
        }
        let others = names.iter().filter(|other| **other != name && seen.contains(other));
        let others = others.filter(|other| renaming::could_stand_at(routine, other, at));
        changes.extend(others.map(|other| slight(vec![(word.bytes.clone(), (*other).to_owned())])));
    }
    changes
}

/// A number from the handout's example, wherever it stands for a parameter.
fn fixed_numbers(routine: &Routine) -> Vec<Change> {
    let words = || routine.words.iter().zip(routine.spellings());
    let numbers =
        BTreeSet::from_iter(words().map(|(_, it)| it).filter(|it| it.parse::<u32>().is_ok_and(|number| number > 2)));
    let mut changes = Vec::new();
    for (number, name) in numbers.iter().flat_map(|number| routine.parameters.iter().map(move |name| (number, name))) {
        let splices =
            Vec::from_iter(words().filter(|(_, it)| it == number).map(|(word, _)| (word.bytes.clone(), name.clone())));
        changes.push(Change { statements: splices.len(), words: splices.len(), splices });
    }
    changes
}
