//! Chooses what to type in a generated run: boundaries, ties, zero and negatives first, and each way through the reference in turn.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, bail};
use fastrand::Rng;

use super::settings::{Prompt, Settings};
use super::transcript::Transcript;
use crate::judge::text::mark::{self, Mark};
use crate::judge::text::token;
use crate::judge::values::line::LinePattern;
use crate::judge::values::range::NumberRange;
use crate::judge::values::{constants, draw};
use crate::model::input::{Input, numbers_in};
use crate::model::oracle::{Oracle, OracleReply, OracleStop, Query};
use crate::model::source::SourceFile;

/// So many lines are tried on the reference before one is typed.
const MOST_TRIED: usize = 12;
/// A range this small is tried whole where nothing is suggested, since one number in it may be the right answer.
const SMALL_RANGE: u64 = 200;
/// How often a line that the reference refuses is typed, where there is another.
const REFUSED_SHARE: f64 = 0.2;
/// How often a number at a threshold is typed, until each has been.
const BOUNDARY_SHARE: f64 = 0.8;
const LAST_SMALL_NUMBER: i64 = 6;

pub struct Typist<'a> {
    settings: &'a Settings,
    /// The numbers in the reference's source, which is where its boundaries are.
    constants: Vec<f64>,
    /// Those that it compares with or gives a name, and those at which a quotient changes.
    thresholds: Vec<f64>,
    /// For each prompt so far, the small numbers, and those at and beside a threshold, that are yet to be typed.
    untried: HashMap<(&'a str, Option<usize>), Vec<String>>,
    /// One of those has been typed since this was last cleared.
    pub broke_ground: bool,
    /// How often each way through the reference has been taken.
    visits: HashMap<String, usize>,
    pub rng: Rng,
    /// The ways taken since this was last cleared.
    pub trail: Vec<String>,
}

impl<'a> Typist<'a> {
    pub fn new(settings: &'a Settings, sources: &[SourceFile], seed: u64) -> Self {
        let mut thresholds = constants::thresholds(sources);
        // The few runs of a game are better spent on its draws.
        if !settings.has_free_choices() {
            thresholds.extend(constants::steps(sources));
        }
        Self {
            settings,
            constants: constants::of_text(sources),
            thresholds,
            untried: HashMap::new(),
            broke_ground: false,
            visits: HashMap::new(),
            rng: Rng::with_seed(seed),
            trail: Vec::new(),
        }
    }

    /// The next line, for a reference that has been given `typed` and `draws` and has printed `reply`.
    pub fn next(
        &mut self,
        oracle: &mut dyn Oracle,
        typed: &[Input],
        draws: &[usize],
        reply: &str,
    ) -> Result<Option<Input>> {
        let prompt = prompt(self.settings, typed, reply)?;
        let mut lines = Vec::new();
        if !prompt.suggest.is_empty() {
            match oracle.ask(typed, &[Query { draws, next: None }], &prompt.suggest)?.pop().map(|answer| answer.outcome)
            {
                Some(OracleStop::Waits(suggested)) if !suggested.is_empty() => lines = suggested,
                Some(OracleStop::Crashes(why)) => bail!("`suggest = \"{}\"` fails with {why}", prompt.suggest),
                _ => bail!("`suggest = \"{}\"` gives nothing. Only a reference in Python can suggest", prompt.suggest),
            }
        }
        let boundary = self.untried_boundary(prompt);
        lines.extend(boundary.clone());
        lines.extend(self.candidates(prompt, typed, if oracle.is_quick() { MOST_TRIED } else { 1 }));
        let mut seen = BTreeSet::new();
        let lines: Vec<Input> = lines
            .into_iter()
            .filter(|line| seen.insert(line.clone()))
            .filter_map(|line| Input::parse(line).ok())
            .collect();
        let queries: Vec<Query<'_>> = lines.iter().map(|line| Query { draws, next: Some(line) }).collect();
        if queries.is_empty() {
            return Ok(None);
        }
        let mut ways = BTreeMap::<(bool, String), Vec<&Input>>::new();
        for (line, answer) in lines.iter().zip(oracle.ask(typed, &queries, "")?) {
            // Input that the reference cannot take is none that the handout covers.
            if !matches!(answer.outcome, OracleStop::Crashes(_)) {
                ways.entry((self.is_refusal(&answer), way(&answer))).or_default().push(line);
            }
        }
        let is_boundary = |line: &&&Input| Some(line.spelling()) == boundary.as_deref();
        if let Some(((_, way), line)) =
            ways.iter().find_map(|(way, lines)| Some((way, lines.iter().find(is_boundary)?)))
        {
            self.trail.push(way.clone());
            self.broke_ground = true;
            return Ok(Some((*line).clone()));
        }
        Ok(self.choose(&ways).cloned())
    }

    /// A threshold may decide something only many lines later, where no way through the reference shows it yet.
    fn untried_boundary(&mut self, prompt: &'a Prompt) -> Option<String> {
        let ranges = if prompt.count == 1 { draw::ranges(&prompt.values).unwrap_or_default() } else { Vec::new() };
        let beside = |(threshold, step): (&f64, i64)| {
            let points = ranges.iter().map(|range| (range, range.point_near(*threshold).saturating_add(step)));
            let (range, point) =
                points.filter(|(range, point)| range.holds(*point)).max_by_key(|(range, _)| range.decimals)?;
            Some(range.spell(point))
        };
        let untried = self.untried.entry((&prompt.line, prompt.turn)).or_insert_with(|| {
            let all = self.thresholds.iter().flat_map(|threshold| [-1, 0, 1].map(|step| (threshold, step)));
            let whole = ranges.iter().filter(|range| range.decimals == 0 && !self.settings.has_free_choices());
            let smallest = whole.flat_map(smallest_numbers);
            let mut all = Vec::from_iter(all.filter_map(beside).chain(smallest).collect::<BTreeSet<_>>());
            self.rng.shuffle(&mut all);
            all
        });
        untried.pop_if(|_| self.rng.f64() < BOUNDARY_SHARE)
    }

    /// The next line, where the reference cannot be asked what each would do.
    pub fn any(&mut self, typed: &[Input], reply: &str) -> Result<Option<Input>> {
        let prompt = prompt(self.settings, typed, reply)?;
        Ok(self.candidates(prompt, typed, 1).pop().and_then(|line| Input::parse(line).ok()))
    }

    fn is_refusal(&self, answer: &OracleReply) -> bool {
        let marks: Vec<&Mark> = self.settings.marks.iter().filter(|mark| mark.free).collect();
        answer.output.lines().any(|line| mark::find(line, &marks).is_some())
    }

    /// A way that is seldom taken is likelier, and so is the least or the greatest number that takes it.
    fn choose<'l>(&mut self, ways: &BTreeMap<(bool, String), Vec<&'l Input>>) -> Option<&'l Input> {
        let wants_refusal = self.rng.f64() < REFUSED_SHARE;
        let has_wanted = ways.keys().any(|(refused, _)| *refused == wants_refusal);
        let open = ways.iter().filter(|((refused, _), _)| !has_wanted || *refused == wants_refusal);
        let lots = open.map(|((_, way), lines)| {
            (self.rng.f64() * (1 + self.visits.get(way).copied().unwrap_or(0)) as f64, way, lines)
        });
        let (_, way, lines) = lots.min_by(|a, b| a.0.total_cmp(&b.0))?;
        *self.visits.entry(way.clone()).or_default() += 1;
        self.trail.push(way.clone());
        let mut numbers: Vec<(f64, &Input)> =
            lines.iter().filter_map(|line| Some((line.text()?.parse().ok()?, *line))).collect();
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let end = [numbers.first(), numbers.last(), None, None, None][self.rng.usize(..5)];
        end.map(|(_, line)| *line).or_else(|| self.rng.choice(lines).copied())
    }

    /// Every text of a prompt, and every number of its small ranges.
    fn listed_whole(&self, prompt: &Prompt) -> Vec<String> {
        let texts = prompt.values.iter().map(Input::spelling).filter(|value| NumberRange::parse(value).is_none());
        let mut lines: Vec<String> = texts.map(str::to_owned).collect();
        let hides_answer = self.settings.choices.is_some() && prompt.suggest.is_empty();
        let widest = if hides_answer { SMALL_RANGE } else { MOST_TRIED as u64 };
        for range in draw::ranges(&prompt.values).unwrap_or_default() {
            if range.width() < widest {
                lines.extend(range.points().map(|point| range.spell(point)));
            }
        }
        lines
    }

    fn candidates(&mut self, prompt: &Prompt, typed: &[Input], most: usize) -> Vec<String> {
        let mut lines = if prompt.count == 1 && most > 1 { self.listed_whole(prompt) } else { Vec::new() };
        let earlier = numbers_in(typed);
        let forms = prompt.values.len() + prompt.patterns.len();
        for _ in 0..most.min(most * forms) {
            if !prompt.patterns.is_empty()
                && let Some(pattern) = prompt.patterns.get(self.rng.usize(..forms))
            {
                lines.extend(LinePattern::line(pattern, &mut self.rng, &self.constants, &earlier));
                continue;
            }
            let (mut earlier, mut words) = (earlier.clone(), Vec::new());
            for _ in 0..prompt.count {
                let word = draw::typed(&mut self.rng, &prompt.values, &self.constants, &earlier);
                earlier.extend(word.parse::<f64>());
                words.push(word);
            }
            lines.push(words.join(" "));
        }
        lines
    }
}

fn prompt<'a>(settings: &'a Settings, typed: &[Input], reply: &str) -> Result<&'a Prompt> {
    let last_line = reply.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("");
    let mut due = settings.prompts.iter().filter(|it| it.turn.is_none_or(|turn| turn == typed.len() + 1));
    let prompt = due.find(|prompt| mark::fits(&prompt.line, last_line));
    prompt.with_context(|| format!("no entry of `prompts` fits the reference's line `{last_line}`"))
}

/// Whether a generated run could have typed the reference's lines. A shortened one may have left the handout.
pub fn could_type(settings: &Settings, Transcript { input, replies, .. }: &Transcript) -> bool {
    input.iter().zip(replies).enumerate().all(|(at, (line, reply))| {
        let Ok(Prompt { values, patterns, count, suggest, .. }) = prompt(settings, &input[..at], reply) else {
            return false;
        };
        let (line, earlier) = (line.spelling(), numbers_in(&input[..at]));
        let is_listed = match count {
            1 => draw::admits(values, line),
            _ => line.split(' ').all(|word| draw::admits(values, word)),
        };
        is_listed || !suggest.is_empty() || patterns.iter().any(|text| LinePattern::admits(text, line, &earlier))
    })
}

/// Loops and recursions have their special cases there, whatever the reference's source names.
fn smallest_numbers(range: &NumberRange) -> impl Iterator<Item = String> {
    (0..=LAST_SMALL_NUMBER).filter(|point| range.holds(*point)).map(|point| range.spell(point))
}

/// Stands for what a line makes the reference do: the lines that it runs, the words that it prints and whether it goes on.
fn way(answer: &OracleReply) -> String {
    let words = if answer.path.is_empty() { token::words(&answer.output).take(40).collect() } else { String::new() };
    format!("{} {words} {}", answer.path, answer.outcome == OracleStop::Ends)
}
