//! Chooses what to type in a generated run: boundaries, ties, zero and negatives first, and each way through the reference in turn.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, bail};
use fastrand::Rng;

use super::settings::{Prompt, Settings};
use crate::judge::text::mark::{self, Mark};
use crate::judge::text::survey;
use crate::judge::text::token::{self, Token};
use crate::model::input::Input;
use crate::model::oracle::{Answer, Oracle, Outcome, Query};
use crate::model::source::SourceFile;

/// So many lines are tried on the reference before one is typed.
const MOST_TRIED: usize = 12;
/// A range this small is tried whole where nothing is suggested, since one number in it may be the right answer.
const SMALL_RANGE: i64 = 200;
/// How often a line that the reference refuses is typed, where there is another.
const REFUSED_SHARE: f64 = 0.2;
/// How often a number at a threshold is typed, until each has been.
const BOUNDARY_SHARE: f64 = 0.8;

/// Numbers from `least` to `most`, counted in units of their last decimal place.
#[derive(Clone, Copy)]
pub struct Range {
    least: i64,
    most: i64,
    decimals: usize,
}

impl Range {
    /// `None` for a line that is no range at all.
    pub fn parse(text: &str) -> Option<Result<Self, String>> {
        let (least, most) = text.split_once("..")?;
        let ends = [least, most].map(str::trim);
        let [least, most] = ends.map(|end| token::number_at(end).filter(|number| *number == end)?.parse::<f64>().ok());
        let decimals =
            ends.iter().filter_map(|end| end.split_once('.')).map(|(_, places)| places.len()).max().unwrap_or(0);
        let (least, most) = (least?, most?);
        let unit = Self { least: 0, most: 0, decimals };
        let is_sound = least <= most && decimals <= 6 && least.abs().max(most.abs()) <= 1e12;
        let problem = || format!("the range `{text}` must rise, with at most 6 decimals and 12 digits before them");
        Some(is_sound.then(|| Self { least: unit.count(least), most: unit.count(most), decimals }).ok_or_else(problem))
    }

    fn count(self, number: f64) -> i64 {
        (number * 10f64.powi(self.decimals as i32)).round() as i64
    }

    fn spell(self, units: i64) -> String {
        format!("{:.*}", self.decimals, units as f64 / 10f64.powi(self.decimals as i32))
    }
}

pub struct Typist<'a> {
    settings: &'a Settings,
    /// The numbers in the reference's source, which is where its boundaries are.
    constants: Vec<f64>,
    /// Those that it compares with or gives a name.
    thresholds: Vec<f64>,
    /// For each prompt so far, the numbers at and beside a threshold that are yet to be typed.
    untried: HashMap<&'a str, Vec<String>>,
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
        let numbers = sources.iter().flat_map(|file| token::tokens(&file.text)).filter_map(|token| match token {
            Token::Number(number) => Some(number),
            _ => None,
        });
        let constants =
            numbers.collect::<BTreeSet<_>>().iter().filter_map(|number| number.parse().ok()).chain([0.0]).collect();
        Self {
            settings,
            constants,
            thresholds: thresholds(sources),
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
        let prompt = self.prompt(reply)?;
        let mut lines = Vec::new();
        if !prompt.suggest.is_empty() {
            match oracle.ask(typed, &[Query { draws, next: None }], &prompt.suggest)?.pop().map(|answer| answer.outcome)
            {
                Some(Outcome::Waits(suggested)) if !suggested.is_empty() => lines = suggested,
                Some(Outcome::Crashes(why)) => bail!("`suggest = \"{}\"` fails with {why}", prompt.suggest),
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
            if !matches!(answer.outcome, Outcome::Crashes(_)) {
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
        let ranges: Vec<Range> =
            prompt.values.iter().filter_map(|value| Range::parse(value.spelling())?.ok()).collect();
        let beside = |(threshold, step): (&f64, i64)| {
            let fitting = ranges.iter().map(|range| (range, range.count(*threshold).saturating_add(step)));
            let fitting =
                fitting.filter(|(range, units)| prompt.count == 1 && (range.least..=range.most).contains(units));
            fitting.max_by_key(|(range, _)| range.decimals).map(|(range, units)| range.spell(units))
        };
        let untried = self.untried.entry(&prompt.line).or_insert_with(|| {
            let all = self.thresholds.iter().flat_map(|threshold| [-1, 0, 1].map(|step| (threshold, step)));
            let mut all = Vec::from_iter(all.filter_map(beside).collect::<BTreeSet<_>>());
            self.rng.shuffle(&mut all);
            all
        });
        untried.pop_if(|_| self.rng.f64() < BOUNDARY_SHARE)
    }

    /// The next line, where the reference cannot be asked what each would do.
    pub fn any(&mut self, typed: &[Input], reply: &str) -> Result<Option<Input>> {
        let prompt = self.prompt(reply)?;
        Ok(self.candidates(prompt, typed, 1).pop().and_then(|line| Input::parse(line).ok()))
    }

    fn prompt(&self, reply: &str) -> Result<&'a Prompt> {
        let last_line = reply.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("");
        let prompt = self.settings.prompts.iter().find(|prompt| mark::fits(&prompt.line, last_line));
        prompt.with_context(|| format!("no entry of `prompts` fits the reference's line `{last_line}`"))
    }

    fn is_refusal(&self, answer: &Answer) -> bool {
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

    fn candidates(&mut self, prompt: &Prompt, typed: &[Input], most: usize) -> Vec<String> {
        let ranges = prompt.values.iter().filter_map(|value| Range::parse(value.spelling())?.ok());
        let mut lines = Vec::new();
        if prompt.count == 1 && most > 1 {
            lines.extend(
                prompt
                    .values
                    .iter()
                    .map(Input::spelling)
                    .filter(|value| Range::parse(value).is_none())
                    .map(str::to_owned),
            );
            let hides_answer = self.settings.choices.is_some() && prompt.suggest.is_empty();
            let whole =
                ranges.filter(|range| range.most - range.least < if hides_answer { SMALL_RANGE } else { most as i64 });
            lines.extend(whole.flat_map(|range| (range.least..=range.most).map(move |units| range.spell(units))));
        }
        let earlier: Vec<f64> = typed
            .iter()
            .filter_map(Input::text)
            .flat_map(str::split_whitespace)
            .filter_map(|word| word.parse().ok())
            .collect();
        for _ in 0..most.min(most * prompt.values.len()) {
            let (mut earlier, mut words) = (earlier.clone(), Vec::new());
            for _ in 0..prompt.count {
                let word = self.value(&prompt.values, &earlier);
                earlier.extend(word.parse::<f64>());
                words.push(word);
            }
            lines.push(words.join(" "));
        }
        lines
    }

    /// From a range, its ends, the reference's own constants and `earlier` numbers are likelier than the rest.
    pub fn value(&mut self, values: &[Input], earlier: &[f64]) -> String {
        let text = values[self.rng.usize(..values.len())].spelling();
        let Some(Ok(range)) = Range::parse(text) else { return text.to_owned() };
        let within = |units: &i64| (range.least..=range.most).contains(units);
        let around = |number: &f64| [-1, 0, 0, 1].map(|step| range.count(*number).saturating_add(step));
        let favoured: Vec<i64> = match self.rng.u8(..8) {
            0 => vec![range.least, range.most],
            1..=3 => self.constants.iter().flat_map(around).filter(within).collect(),
            4 | 5 => earlier.iter().rev().take(8).map(|number| range.count(*number)).filter(within).collect(),
            _ => Vec::new(),
        };
        range.spell(self.rng.choice(favoured).unwrap_or_else(|| self.rng.i64(range.least..=range.most)))
    }
}

fn thresholds(sources: &[SourceFile]) -> Vec<f64> {
    let compares = |tokens: &[Token]| match tokens {
        [Token::Word(name), Token::Sign('='), ..] => !name.contains(char::is_lowercase),
        [Token::Sign('<' | '>' | '=' | '!'), Token::Sign('='), ..] | [_, Token::Sign('<' | '>'), ..] => true,
        _ => matches!(tokens, [.., Token::Sign('<' | '>')]),
    };
    let tokens: Vec<Token> = sources.iter().flat_map(|file| token::tokens(&file.text)).collect();
    let numbers = tokens.windows(4).filter(|four| compares(four)).filter_map(|four| match &four[2] {
        Token::Number(number) => number.parse().ok(),
        _ => None,
    });
    numbers.collect()
}

/// Stands for what a line makes the reference do: the lines that it runs, the words that it prints and whether it goes on.
fn way(answer: &Answer) -> String {
    let words = if answer.path.is_empty() { survey::words(&answer.output).take(40).collect() } else { String::new() };
    format!("{} {words} {}", answer.path, answer.outcome == Outcome::Ends)
}
