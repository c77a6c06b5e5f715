//! Picks a few short walks that together take every branch, and sorts them into the parts of the task.

use std::collections::{BTreeMap, BTreeSet};

use super::explore::Explorer;
use super::walk::{Asking, Branch, Walk};
use crate::base::text;
use crate::draft::clues::ANY;
use crate::draft::toml_text::{list, quoted};
use crate::judge::text::{mark, token};
use crate::lab::draft::ScenarioDraft;
use crate::model::input::Input;

pub const USUAL_PART: &str = "output";
pub const ERRORS: &str = "errors";
/// A walk's branches are weighed against its lines and so many more, so that a short one need not cover much.
const LINES_FOR_FREE: usize = 8;
/// Where one walk takes every branch, others still show other values.
const FEWEST_SCENARIOS: usize = 3;
const FEWEST_WITHOUT_GENERATED_RUNS: usize = 12;
const CHOICES_OF_A_MENU: std::ops::RangeInclusive<usize> = 3..=12;
const WORDS_OF_A_NAME: usize = 3;

pub struct Scenario {
    pub walk: Walk,
    pub part: String,
    pub about: String,
}

impl Scenario {
    pub fn text(&self) -> String {
        let (start, group) = (&self.walk.start, Some(self.part.as_str()).filter(|part| *part != USUAL_PART));
        let draft =
            ScenarioDraft { about: Some(&self.about), group, input: &self.walk.typed, ..ScenarioDraft::default() };
        let mut text = draft.text();
        text.extend((!start.args.is_empty()).then(|| format!("args = {}\n", list(&start.args))));
        for file in &start.files {
            text += &format!("\n[[files]]\nname = {}\ntext = {}\n", quoted(&file.path), quoted(&file.as_source().text));
        }
        text
    }
}

/// What follows a draw cannot be scripted, apart from one line.
fn before_chance(walk: &Walk) -> Walk {
    let mut walk = walk.clone();
    if let Some(drawn) = walk.turns.iter().position(|turn| turn.draws) {
        walk.typed.truncate(drawn + 1);
        walk.turns.truncate(drawn + 2);
    }
    walk
}

/// `errors` are the wordings of the solution's error messages.
pub fn choose(explorer: &Explorer<'_>, errors: &[String], misuses: Vec<Scenario>) -> Vec<Scenario> {
    let error_in = |walk: &Walk| {
        let mut lines = walk.turns.iter().flat_map(|turn| turn.output.lines());
        lines.find(|line| errors.iter().any(|error| mark::fits(error, line))).map(|line| line.trim().to_owned())
    };
    let has_results = |walk: &Walk| !walk.output_from(0).trim().is_empty() || !explorer.setups.writes.is_empty();
    let walks = explorer.walks.iter().map(before_chance).filter(has_results);
    let (clean, mut erring): (Vec<Walk>, Vec<Walk>) = walks.partition(|walk| error_in(walk).is_none());

    let (mut scenarios, mut covered) = (Vec::new(), BTreeSet::new());
    let everything = |walks: &[Walk]| BTreeSet::from_iter(walks.iter().flat_map(Walk::branches));
    for (part, wanted) in parts(explorer, &clean).into_iter().chain([(USUAL_PART.to_owned(), everything(&clean))]) {
        // A part has a scenario of its own, even if those of the others pass through it.
        let mut missing = if part == USUAL_PART { &wanted - &covered } else { wanted };
        let telling = Vec::from_iter(clean.iter().filter(|walk| shows_result_of(walk, &missing, explorer)).cloned());
        let walks = [cover(&telling, &mut missing), cover(&clean, &mut missing)].concat();
        for walk in walks {
            covered.extend(walk.branches());
            let about = if part == USUAL_PART { describe(&walk) } else { format!("It tries `{part}`") };
            scenarios.push(Scenario { about, walk, part: part.clone() });
        }
    }
    let fewest = if explorer.has_long_walks() { FEWEST_WITHOUT_GENERATED_RUNS } else { FEWEST_SCENARIOS };
    for walk in clean.iter().filter(|walk| walk.ends()).chain(&clean) {
        let is_new = scenarios.iter().all(|it| it.walk.output_from(0) != walk.output_from(0));
        let is_wanted = scenarios.len() < fewest || scenarios.iter().all(|it| it.part != USUAL_PART);
        if is_new
            && is_wanted
            && scenarios.iter().all(|it| {
                it.walk.typed != walk.typed
                    || it.walk.start.files != walk.start.files
                    || it.walk.start.args != walk.start.args
            })
        {
            scenarios.push(Scenario { about: describe(walk), walk: walk.clone(), part: USUAL_PART.to_owned() });
        }
    }
    erring.iter_mut().for_each(|walk| note_refusals(walk, errors));
    for walk in cover(&erring, &mut (&everything(&erring) - &covered)) {
        let about = format!("It shows the message `{}`", error_in(&walk).unwrap_or_default());
        scenarios.push(Scenario { about, walk, part: ERRORS.to_owned() });
    }
    scenarios.extend(misuses);
    scenarios
}

/// One function of the solution's may check every entry, where a student has a check for each, and `if` for `while`.
fn note_refusals(walk: &mut Walk, errors: &[String]) {
    let (mut asked, mut refused) = (None::<String>, None);
    for turn in &mut walk.turns {
        let is_error = turn.output.lines().any(|line| errors.iter().any(|error| mark::fits(error, line)));
        let before = std::mem::replace(&mut refused, asked.filter(|_| is_error));
        asked = turn.asks.as_ref().map(|asking| asking.line.clone());
        if let Some(question) = refused.clone() {
            turn.branches.insert(Branch::Refuses { again: before == refused, question });
        }
    }
}

/// Whether something is worked out and printed once one of the branches has been taken.
fn shows_result_of(walk: &Walk, branches: &BTreeSet<Branch>, explorer: &Explorer<'_>) -> bool {
    let turns = walk.turns.iter().skip_while(|turn| turn.branches.is_disjoint(branches));
    let is_worked_out = |line: &str| !line.trim().is_empty() && explorer.walker.clues.wording(line).contains(ANY);
    let is_of_nothing = |line: &str| line.contains('0') && !line.contains(|c: char| ('1'..='9').contains(&c));
    turns.flat_map(|turn| turn.output.lines()).any(|line| is_worked_out(line) && !is_of_nothing(line))
}

fn cover(walks: &[Walk], missing: &mut BTreeSet<Branch>) -> Vec<Walk> {
    let (all, mut chosen) = (Vec::from_iter(walks.iter().map(|walk| (walk, walk.branches()))), Vec::new());
    loop {
        let merit = |(walk, branches): &(&Walk, BTreeSet<Branch>)| {
            let size = walk.typed.len() + walk.start.files.iter().map(|file| file.bytes.len() / 20).sum::<usize>();
            (branches.intersection(missing).count() * if walk.ends() { 2000 } else { 1000 }) / (size + LINES_FOR_FREE)
        };
        let Some((walk, branches)) = all.iter().rev().max_by_key(|it| merit(it)).filter(|it| merit(it) > 0) else {
            return chosen;
        };
        missing.retain(|branch| !branches.contains(branch));
        chosen.push((*walk).clone());
    }
}

fn describe(walk: &Walk) -> String {
    let output = walk.output_from(0);
    let last =
        walk.last().output.lines().chain(output.lines().take(1).filter(|_| walk.last().output.trim().is_empty()));
    match last.filter(|line| !line.trim().is_empty()).last() {
        Some(line) => format!("It comes to `{}`", text::shorten(line.trim(), 60)),
        None => "It prints nothing".to_owned(),
    }
}

/// For each choice of a menu, the branches that only it takes.
fn parts(explorer: &Explorer<'_>, walks: &[Walk]) -> Vec<(String, BTreeSet<Branch>)> {
    let Some((menu, choices)) = explorer
        .in_order()
        .into_iter()
        .map(|it| (it.clone(), choices(walks, &it)))
        .find(|(_, all)| CHOICES_OF_A_MENU.contains(&all.len()) && !explorer.draws())
    else {
        return Vec::new();
    };
    let asked = walks.iter().flat_map(|walk| &walk.turns).find(|turn| turn.asks.as_ref() == Some(&menu));
    let mut parts = Vec::<(String, BTreeSet<Branch>)>::new();
    for (choice, branches) in &choices {
        let others = choices.iter().filter(|(other, _)| *other != choice).flat_map(|(_, branches)| branches);
        let own = branches - &others.cloned().collect();
        let name = name_of(choice, asked.map_or("", |turn| &turn.output));
        let is_reserved = [USUAL_PART, ERRORS, "format", "generated", "chance"].contains(&name.as_str());
        let is_work = own.iter().any(|branch| !matches!(branch, Branch::Tests(..)));
        let ends_at_once = |walk: &Walk| walk.typed.len() == 1 && walk.ends() && !walk.branches().is_disjoint(&own);
        if is_work && !walks.iter().any(ends_at_once) && !is_reserved && parts.iter().all(|(known, _)| *known != name) {
            parts.push((name, own));
        }
    }
    if parts.len() > 1 { parts } else { Vec::new() }
}

/// What follows each first word that is typed at a question, until that comes again.
fn choices(walks: &[Walk], menu: &Asking) -> BTreeMap<String, BTreeSet<Branch>> {
    let (mut choices, mut comes_again) = (BTreeMap::<String, BTreeSet<Branch>>::new(), false);
    for walk in walks {
        let mut choice = None;
        for ((asking, line), turn) in walk.answers().zip(&walk.turns[1..]) {
            if asking.line == menu.line && (menu.line != ANY || asking == menu) {
                comes_again |= choice.is_some();
                choice = Input::text(line).and_then(|line| line.split(' ').next()).map(str::to_lowercase);
            }
            if let Some(choice) = &choice {
                choices.entry(choice.clone()).or_default().extend(turn.branches.iter().cloned());
            }
        }
    }
    if comes_again { choices } else { BTreeMap::new() }
}

/// The words that follow the choice in the menu, as `add` for the 1 of `1) Add  2) Bill`.
fn name_of(choice: &str, menu: &str) -> String {
    let words = |text: &str| Vec::from_iter(token::words(text).filter(|word| word.is_ascii()).take(WORDS_OF_A_NAME));
    if choice.len() > 2 && !words(choice).is_empty() {
        return words(choice).join("-");
    }
    let menu = menu.to_lowercase();
    let entries = menu.split(['\n', ',', '|', '\t']).flat_map(|entry| entry.split("  "));
    let label = entries
        .filter_map(|entry| entry.trim_start_matches([' ', '(', '[']).strip_prefix(choice))
        .find(|rest| !rest.starts_with(char::is_alphanumeric));
    match words(label.and_then(|label| label.split(char::is_numeric).next()).unwrap_or("")) {
        words if words.is_empty() => format!("choice-{}", choice.replace(|c: char| !c.is_ascii_alphanumeric(), "x")),
        words => words.join("-"),
    }
}
