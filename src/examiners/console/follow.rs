//! Plays a student's program beside a reference that has choices, and keeps every explanation of its run alive.

use anyhow::{Result, ensure};

use super::explain::{self, Explanation, Observed};
use super::generate;
use super::lab::ConsoleLab;
use super::names::Names;
use super::play::{Played, Player};
use super::transcript::Transcript;
use super::typist::Typist;
use crate::judge::text::mark::Mark;
use crate::judge::text::token;
use crate::model::input::Input;
use crate::model::oracle::{Draw, Oracle};
use crate::model::subject::{Invocation, Stop, Subject};

pub enum Typing<'a> {
    /// With the reference's words, as a scenario has them.
    Scripted(&'a [Input]),
    /// With the student's words, as an earlier run has them.
    Repeated(&'a [Input]),
    Generated,
}

pub struct Followed {
    /// The nearest run that the reference can make.
    pub reference: Transcript,
    pub played: Played,
    /// Each draw whose value the run has settled, with the option that it gave.
    pub draws: Vec<(Draw, usize)>,
    /// There were too many ways to try.
    pub is_cut_short: bool,
}

pub struct Follower<'a> {
    lab: &'a ConsoleLab,
    oracle: Box<dyn Oracle + 'a>,
    typist: Typist<'a>,
    pub names: Names,
}

impl<'a> Follower<'a> {
    pub fn new(lab: &'a ConsoleLab, oracle: Box<dyn Oracle + 'a>, seed: u64) -> Result<Self> {
        ensure!(
            oracle.is_quick(),
            "a lab with `choices` or `words` needs a reference in Python or Java, or on Linux in C or C++"
        );
        Ok(Self { lab, oracle, typist: Typist::new(&lab.settings, &lab.sources, seed), names: Names::default() })
    }

    pub fn follow(
        &mut self,
        program: &mut dyn Subject,
        typing: &Typing<'_>,
        marks: &[&Mark],
        seed: u64,
    ) -> Result<Followed> {
        let (mut player, mut alive, mut typed) =
            (Player::start(program, &Invocation::seeded(seed))?, vec![Explanation::default()], Vec::new());
        let is_cut_short = loop {
            let Some(explained) = self.explain(&alive, &typed, &player, marks)? else { break true };
            alive = explained;
            let likely = &alive[self.typist.rng.usize(..alive.len())];
            let line = match typing {
                _ if player.stop != Stop::Waiting || likely.ends => None,
                Typing::Scripted(lines) => lines.get(typed.len()).map(|line| self.names.for_student(line)),
                Typing::Repeated(lines) => lines.get(typed.len()).cloned(),
                Typing::Generated if typed.len() >= generate::MOST_LINES => None,
                Typing::Generated => {
                    let reply = self.oracle_reply(likely);
                    self.typist
                        .next(&mut *self.oracle, &typed, &likely.draws, &reply)?
                        .map(|line| self.names.for_student(&line))
                }
            };
            let Some(line) = line else { break false };
            typed.push(self.names.for_reference(&line));
            player.send(&line)?;
        };
        let drew = alive.iter().any(|explanation| !explanation.draws.is_empty());
        ensure!(
            !drew || self.lab.settings.choices.is_some(),
            "the reference draws at random. If students may choose there, say so with `choices` under [console]"
        );

        let nearest = alive.iter().min_by_key(|explanation| explanation.lacking).cloned().unwrap_or_default();
        // From where the explanations say different things, any verdict would rest on a guess.
        let says_the_same = |at: &usize| {
            alive.iter().all(|other| {
                other.replies[*at] == nearest.replies[*at]
                    || token::words(&other.replies[*at]).eq(token::words(&nearest.replies[*at]))
            })
        };
        let has_died = !matches!(player.stop, Stop::Waiting | Stop::Exited);
        let settled = (0..nearest.replies.len()).take_while(|at| has_died || says_the_same(at)).count();
        let mut replies: Vec<String> = nearest.replies[..settled].iter().map(|reply| reply.to_string()).collect();
        replies.extend(player.replies.first().filter(|_| settled == 0).cloned());
        player.keep(replies.len());
        let ends = nearest.ends && settled == nearest.replies.len();
        let reference =
            Transcript { input: player.run.typed_until(replies.len()), replies, ends, ..Transcript::default() };
        let is_settled = |at: &usize| alive.iter().all(|other| other.draws.get(*at) == nearest.draws.get(*at));
        let draws = (0..nearest.draws.len())
            .filter(is_settled)
            .map(|at| (Draw::clone(&nearest.drawn[at]), nearest.draws[at]))
            .collect();
        Ok(Followed { played: player.finish(&reference)?, reference, draws, is_cut_short })
    }

    fn explain(
        &mut self,
        alive: &[Explanation],
        typed: &[Input],
        player: &Player<'_>,
        marks: &[&Mark],
    ) -> Result<Option<Vec<Explanation>>> {
        let (output, waits) = (player.replies.last().map_or("", String::as_str), player.stop == Stop::Waiting);
        // A program that asks again has not come to the names yet, and its error's words are none.
        let question = |reply: &String| reply.trim_end().lines().last().map(str::to_owned);
        let asks_again = matches!(&player.replies[..], [.., before, last] if question(before) == question(last));
        loop {
            let observed = Observed { output, waits, marks, names: &self.names };
            let found = explain::advance(&mut *self.oracle, alive.to_vec(), typed, &observed)?;
            let reply = found.iter().flatten().next().and_then(|first| first.replies.last());
            if asks_again || !reply.is_some_and(|reply| self.names.learn(&self.lab.settings.words, reply, output)) {
                return Ok(found);
            }
        }
    }

    /// The explanation's last reply in the reference's own words, which `prompts` are written in.
    fn oracle_reply(&self, explanation: &Explanation) -> String {
        self.names.back_in_text(explanation.replies.last().map_or("", |reply| reply))
    }
}
