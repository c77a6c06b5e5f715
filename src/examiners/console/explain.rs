//! Finds the draws with which the reference prints what a student's program has printed, or comes nearest to it.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::rc::Rc;

use anyhow::{Result, bail};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::names::Names;
use crate::judge::text::mark::{self, Mark};
use crate::judge::text::token::{self, Token};
use crate::model::input::Input;
use crate::model::oracle::{Draw, Oracle, OracleReply, OracleStop, Query};

/// The search for one reply is given up after so many runs of the reference.
pub const MOST_RUNS: usize = 5000;
/// A draw with no more options is tried whole at once.
const FEW_OPTIONS: usize = 12;
/// So many tokens of a reply are compared.
const MOST_TOKENS: usize = 400;

/// One way in which the reference may have got to where the student's program is.
#[derive(Clone, Default)]
pub struct Explanation {
    pub draws: Vec<usize>,
    pub drawn: Vec<Rc<Draw>>,
    pub replies: Vec<Rc<str>>,
    pub ends: bool,
    /// How many of its tokens the student's replies have lacked.
    pub lacking: usize,
}

#[derive(Debug)]
pub struct ReferenceFails(String);

impl fmt::Display for ReferenceFails {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the reference fails: {}", self.0)
    }
}

impl std::error::Error for ReferenceFails {}

/// The student's latest reply.
pub struct Observed<'a> {
    pub output: &'a str,
    pub waits: bool,
    pub marks: &'a [&'a Mark],
    pub names: &'a Names,
}

/// Greater is nearer: the tokens of the opening lines that agree, the same way of stopping, the weight of the tokens in common,
/// and whether that is all of them. The first keeps a legal move from being blamed for what the program does after it.
type Nearness = (usize, bool, usize, bool);

/// The explanations that are nearest once `typed` has been typed. `None` if there are too many ways to try.
pub fn advance(
    oracle: &mut dyn Oracle,
    alive: Vec<Explanation>,
    typed: &[Input],
    observed: &Observed<'_>,
) -> Result<Option<Vec<Explanation>>> {
    let mut search = DrawSearch {
        oracle,
        typed,
        observed,
        actual: telling(observed.output, &[]),
        runs: 0,
        nearness: HashMap::new(),
    };
    let numbers = token::tokens(observed.output)
        .into_iter()
        .filter_map(|token| if let Token::Number(number) = token { number.parse().ok() } else { None });
    let numbers: BTreeSet<i64> = numbers.take(FEW_OPTIONS).collect();
    // The numbers in the reply are tried first, with one other. If that other does as well unseen, the draw is a secret.
    let hinted = |draw: &Draw| {
        let options = numbers.iter().filter_map(|number| usize::try_from(number.checked_sub(draw.least?)?).ok());
        let mut options: Vec<usize> = options.filter(|option| *option < draw.options).collect();
        options.extend((0..draw.options).rev().find(|option| !options.contains(option)));
        if draw.options <= FEW_OPTIONS || draw.least.is_none() { (0..draw.options).collect() } else { options }
    };
    let Some(found) = search.run(alive.clone(), &hinted)? else { return Ok(None) };
    let known = alive.iter().map(|old| old.draws.len()).min().unwrap_or(0);
    let hides = |new: &Explanation| {
        let shown = new.replies.last().map(|reply| token::tokens(reply)).unwrap_or_default();
        let values = new.draws.iter().zip(&new.drawn).skip(known).filter(|(_, draw)| draw.options > FEW_OPTIONS);
        values
            .filter_map(|(option, draw)| Some(draw.least? + *option as i64))
            .any(|value| !numbers.contains(&value) && !shown.contains(&Token::Number(value.to_string())))
    };
    if found.iter().any(hides) {
        search.run(alive, &|draw| (0..draw.options.min(MOST_RUNS + 1)).collect())
    } else {
        Ok(Some(found))
    }
}

struct DrawSearch<'a> {
    oracle: &'a mut dyn Oracle,
    typed: &'a [Input],
    observed: &'a Observed<'a>,
    actual: Vec<String>,
    runs: usize,
    /// By the reference's reply: how near it is, and how many of its tokens are lacking.
    nearness: HashMap<(String, bool), (Nearness, usize, Rc<str>)>,
}

impl DrawSearch<'_> {
    fn run(
        &mut self,
        mut open: Vec<Explanation>,
        options: &dyn Fn(&Draw) -> Vec<usize>,
    ) -> Result<Option<Vec<Explanation>>> {
        let (mut best, mut found) = (None, Vec::new());
        while !open.is_empty() {
            self.runs += open.len();
            let queries: Vec<Query<'_>> =
                open.iter().map(|explanation| Query { draws: &explanation.draws, next: None }).collect();
            let answers = self.oracle.ask(self.typed, &queries, "")?;
            for (mut explanation, OracleReply { output, outcome, .. }) in
                std::mem::take(&mut open).into_iter().zip(answers)
            {
                match outcome {
                    OracleStop::Crashes(why) => bail!(ReferenceFails(why)),
                    OracleStop::Draws(draw) => {
                        let options = options(&draw);
                        if self.runs + open.len() + options.len() > MOST_RUNS {
                            return Ok(None);
                        }
                        explanation.drawn.push(draw.into());
                        let with = |option: usize| Explanation {
                            draws: [&explanation.draws[..], &[option]].concat(),
                            ..explanation.clone()
                        };
                        open.extend(options.into_iter().map(with));
                    }
                    outcome => {
                        explanation.ends = outcome == OracleStop::Ends;
                        let (nearness, lacking, reply) = self.weigh(output, explanation.ends);
                        explanation.lacking += lacking;
                        explanation.replies.push(reply);
                        if Some(nearness) > best {
                            (best, found) = (Some(nearness), Vec::new());
                        }
                        found.extend((Some(nearness) == best).then_some(explanation));
                    }
                }
            }
        }
        Ok(Some(found))
    }

    fn weigh(&mut self, output: String, ends: bool) -> (Nearness, usize, Rc<str>) {
        let weigh = |(output, _): &(String, bool)| {
            let reply = self.observed.names.in_text(output);
            let expected = telling(&reply, self.observed.marks);
            let same = capture_diff_slices(Algorithm::Myers, &expected, &self.actual)
                .into_iter()
                .filter(|op| op.tag() == DiffTag::Equal);
            let shared: Vec<&String> = same.flat_map(|op| &expected[op.old_range()]).collect();
            // A number or a cell says more about a draw than a word does.
            let weight = shared
                .iter()
                .map(|token| if token.chars().filter(|c| c.is_alphabetic()).count() > 1 { 1 } else { 3 })
                .sum();
            (
                (
                    opening_in_common(&reply, self.observed.marks, &self.actual),
                    ends != self.observed.waits,
                    weight,
                    expected == self.actual,
                ),
                expected.len() - shared.len(),
                reply.into(),
            )
        };
        self.nearness.entry((output, ends)).or_insert_with_key(weigh).clone()
    }
}

/// How many tokens stand in the whole lines with which both replies begin.
fn opening_in_common(reply: &str, marks: &[&Mark], actual: &[String]) -> usize {
    let mut rest = actual;
    for line in reply.lines() {
        let Some(after) = rest.strip_prefix(&telling(line, marks)[..]) else { break };
        rest = after;
    }
    actual.len() - rest.len()
}

/// The words and numbers of a reply, and the signs of its drawings, without the lines that are the student's to word.
fn telling(reply: &str, marks: &[&Mark]) -> Vec<String> {
    let of_line = |line: &str| {
        let mut tokens = token::tokens(line);
        let is_drawing = !tokens.iter().any(Token::is_word);
        tokens.retain(|token| is_drawing || !matches!(token, Token::Sign(sign) if !sign.is_alphabetic()));
        tokens
    };
    let lines = reply.lines().filter(|line| !mark::find(line, marks).is_some_and(|mark| mark.free));
    lines.flat_map(of_line).take(MOST_TOKENS).map(|token| token.plain()).collect()
}
