//! Goes through the solution as a fuzzer does, keeping to ordinary input unless other input takes a new branch.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use fastrand::Rng;

use super::form::Form;
use super::question::{Answerer, Answers, Favour, Question, Questions};
use super::setups::Setups;
use super::trial::{Trials, sounds_like_error};
use super::walk::{Asking, Branch, Walk, Walker};
use super::{MOST_LINES, study};
use crate::model::input::Input;
use crate::model::subject::Invocation;

const MOST_QUESTIONS: usize = 40;
/// Walking stops after so many walks with nothing new, or at the limit.
const FRUITLESS_WALKS: usize = 80;
const MOST_WALKS: usize = 400;
/// Where no walk types more lines, many more are cheap, and may meet a rare coincidence.
const SHORT_WALK: usize = 6;
const WALKS_TO_MEET_QUESTIONS: usize = 25;
const MOST_STATES: usize = 4;
const MOST_STATES_WITHOUT_ANSWER: usize = 20;
const MOST_TIMES_BEFORE_SPARE: usize = 4;
const WALKS_PER_SPARE: usize = 16;
const MOST_WALKS_FOR_SPARES: usize = 1500;

pub struct Explorer<'a> {
    pub walker: Walker<'a>,
    pub setups: Setups,
    pub questions: Questions,
    /// Those with input that the lab may type too.
    pub walks: Vec<Walk>,
    pub reached: BTreeSet<Branch>,
    /// Nothing but the end of its input ends the solution.
    pub needs_end: bool,
    /// What is not typed as the first line of a run.
    pub never_first: Vec<Form>,
    /// What the instructor has typed at each question.
    samples: BTreeMap<Asking, Vec<String>>,
    seeds: std::ops::RangeFrom<u64>,
}

impl<'a> Explorer<'a> {
    pub fn new(walker: Walker<'a>, setups: Setups) -> Self {
        let (questions, walks, reached, samples) = Default::default();
        Self {
            walker,
            setups,
            questions,
            walks,
            reached,
            needs_end: false,
            never_first: Vec::new(),
            samples,
            seeds: 1..,
        }
    }

    pub fn learn_from(&mut self, sample: Walk) -> Result<()> {
        for (asking, line) in sample.answers() {
            self.samples.entry(asking.clone()).or_default().extend(line.text().map(str::to_owned));
        }
        self.needs_end = sample.typed.last() == Some(&Input::End);
        self.meet_questions(&sample)?;
        self.keep(sample);
        Ok(())
    }

    pub fn explore(&mut self) -> Result<()> {
        let samples = self.walks.len();
        self.wander(WALKS_TO_MEET_QUESTIONS)?;
        let mut retried = BTreeSet::new();
        while let Some(asking) = self.unanswered().into_iter().find(|asking| retried.insert(asking.clone())) {
            self.study_in_other_states(&asking)?;
            self.wander(WALKS_TO_MEET_QUESTIONS)?;
        }
        if !self.walks.iter().any(Walk::ends) {
            self.widen()?;
            self.needs_end = !self.walks.iter().any(Walk::ends) && self.ends_with_its_input()?;
        }

        // Now that later questions have answers, it shows what a line does at the end of a run.
        for asking in self.in_order() {
            let answers = &self.questions[&asking].answers;
            let is_settled = !answers.is_open && answers.messages.iter().any(|message| sounds_like_error(message));
            if !is_settled || self.needs_end {
                self.study(&asking)?;
            }
            if self.questions[&asking].answers.has_narrow_limit() && self.is_asked_in_many_states(&asking) {
                self.study_in_other_states(&asking)?;
            }
        }
        self.walks.truncate(samples);
        self.reached = self.walks.iter().flat_map(Walk::branches).collect();
        self.wander(FRUITLESS_WALKS)?;
        if self.widen()? {
            self.wander(FRUITLESS_WALKS)?;
        }
        if !self.has_reached_all() && self.walks.iter().all(|walk| walk.typed.len() <= SHORT_WALK) {
            self.wander(MOST_WALKS)?;
        }
        self.leave_out_empty_lists()
    }

    /// Ending a list of any length before its first item is seldom in a handout, unless the solution has a branch for it.
    fn leave_out_empty_lists(&mut self) -> Result<()> {
        let Some(first) = self.walks.first().and_then(|walk| Some((walk.turns[0].asks.clone()?, walk.start.clone())))
        else {
            return Ok(());
        };
        let ((asking, start), longer) = (first, self.walks.iter().filter(|walk| walk.typed.len() > 1));
        let repeats = longer.clone().any(|walk| walk.answers().skip(1).any(|(own, _)| *own == asking));
        let Some(answers) = self.questions.get(&asking).map(|it| &it.answers).filter(|it| it.is_open && repeats) else {
            return Ok(());
        };
        let otherwise: BTreeSet<Branch> = longer.flat_map(Walk::branches).collect();
        for form in answers.taken.iter().filter(|form| form.is_one_line()) {
            let walk = self.walker.replay(&start, &[Input::Line(form.spelling().to_owned())])?;
            if walk.last().asks.is_none() && (walk.failure.is_some() || walk.branches().is_subset(&otherwise)) {
                self.never_first.push(form.clone());
            }
        }
        let is_left_out =
            |walk: &Walk| walk.typed.first().is_some_and(|line| self.never_first.contains(&Form::line(line)));
        self.walks = std::mem::take(&mut self.walks).into_iter().filter(|walk| !is_left_out(walk)).collect();
        Ok(())
    }

    pub fn in_order(&self) -> Vec<Asking> {
        let mut all = Vec::from_iter(self.questions.keys().cloned());
        all.sort_by_key(|asking| self.questions[asking].rank);
        all
    }

    pub fn unanswered(&self) -> Vec<Asking> {
        self.in_order().into_iter().filter(|asking| self.questions[asking].answers.taken.is_empty()).collect()
    }

    /// Each walk's start, and its lines up to the first time that it is asked.
    fn ways_to(&self, asking: &Asking) -> Vec<(Invocation, Vec<Input>)> {
        let way = |walk: &Walk| {
            let at = walk.turns.iter().position(|turn| turn.asks.as_ref() == Some(asking))?;
            Some((walk.start.clone(), walk.typed[..at].to_vec()))
        };
        let mut ways = Vec::from_iter(self.walks.iter().filter_map(way));
        Rng::with_seed(0).shuffle(&mut ways);
        ways
    }

    /// Whether a test there holds the answer against something that varies, such as what is left in stock.
    fn is_asked_in_many_states(&self, asking: &Asking) -> bool {
        let pairs = self.walks.iter().flat_map(|walk| walk.turns.windows(2));
        let operands = pairs.filter(|pair| pair[0].asks.as_ref() == Some(asking)).flat_map(|pair| &pair[1].operands);
        let seen = BTreeSet::from_iter(operands.map(|operand| (&operand.expression, operand.value)));
        seen.len() > BTreeSet::from_iter(seen.iter().map(|(expression, _)| expression)).len()
    }

    /// What a question takes may depend on the answers before it, so the way to it is kept on which it takes most.
    fn study_in_other_states(&mut self, asking: &Asking) -> Result<()> {
        let (mut best, mut tried) = (self.questions[asking].clone(), vec![self.questions[asking].before.clone()]);
        for (start, before) in self.ways_to(asking) {
            let most = if best.answers.taken.is_empty() { MOST_STATES_WITHOUT_ANSWER } else { MOST_STATES };
            if tried.len() < most && !tried.contains(&before) {
                tried.push(before.clone());
                self.questions.insert(asking.clone(), Question { start, before, ..best.clone() });
                self.study(asking)?;
                if self.questions[asking].answers.choices() > best.answers.choices() {
                    best = self.questions[asking].clone();
                }
            }
        }
        self.questions.insert(asking.clone(), best);
        Ok(())
    }

    /// Every walk was given up before the solution had printed a result.
    pub fn is_cut_short(&self) -> bool {
        let is_silent =
            |walk: &Walk| walk.typed.len() >= self.walker.most_lines && walk.output_from(1).trim().is_empty();
        !self.walks.is_empty() && self.walks.iter().all(is_silent)
    }

    /// No generated run could go as far.
    pub fn has_long_walks(&self) -> bool {
        self.walker.most_lines > MOST_LINES
    }

    pub fn draws(&self) -> bool {
        self.walks.iter().flat_map(|walk| &walk.turns).any(|turn| turn.draws)
    }

    fn ends_with_its_input(&mut self) -> Result<bool> {
        let Some(longest) = self.walks.iter().max_by_key(|walk| walk.typed.len()) else { return Ok(false) };
        let first = &longest.typed[..longest.typed.len().min(2)];
        let walk = self.walker.replay(&longest.start, &[first, &[Input::End]].concat())?;
        // The lines so far are a guess, so a solution that reads them all first may well crash on them.
        Ok(walk.ends() || walk.branches().iter().any(|branch| !self.reached.contains(branch)))
    }

    fn study(&mut self, asking: &Asking) -> Result<()> {
        let (questions, question) = (&self.questions, &self.questions[asking]);
        let (walker, needs_end) = (&mut self.walker, self.needs_end);
        let mut trials = Trials { walker, questions, asking, question, needs_end, outcomes: BTreeMap::new() };
        let answers = study::study(&mut trials, self.samples.get(asking).map_or(&[], Vec::as_slice))?;
        tracing::debug!(?asking, taken = ?answers.taken, refused = ?answers.refused, spare = ?answers.spare);
        self.questions.entry(asking.clone()).and_modify(|question| question.answers = answers);
        Ok(())
    }

    /// Studies those that are new, and says whether there were any.
    fn meet_questions(&mut self, walk: &Walk) -> Result<bool> {
        let known = self.questions.len();
        for (at, asking) in walk.turns.iter().filter_map(|turn| turn.asks.as_ref()).enumerate() {
            let rank = self.questions.len();
            if !self.questions.contains_key(asking) && rank < MOST_QUESTIONS {
                let (start, before) = (walk.start.clone(), walk.typed[..at].to_vec());
                self.questions.insert(asking.clone(), Question { start, before, answers: Answers::default(), rank });
                self.study(asking)?;
            }
        }
        Ok(self.questions.len() > known)
    }

    fn walk(&mut self, seed: u64, first: &[Input], favoured: Option<Favour<'_>>) -> Result<Walk> {
        let mut rng = Rng::with_seed(seed);
        let (types_refused, lines_before_end) = (rng.bool() && favoured.is_none(), rng.usize(1..=8));
        let (questions, constants, needs_end) = (&self.questions, &self.walker.clues.numbers, self.needs_end);
        let uses_operands = self.walker.sketch.is_some_and(|sketch| sketch.sites.iter().any(|site| site.draws));
        let mut answerer =
            Answerer { questions, constants, rng, types_refused, uses_operands, makes_ties: true, favoured };
        let most_lines = self.walker.most_lines;
        self.walker.walk(&self.setups.start(constants, seed), first, |walk, asking| match walk.typed.len() {
            count if needs_end && count >= lines_before_end => Some(Input::End),
            count if count < most_lines => answerer.answer(walk, asking),
            _ => None,
        })
    }

    /// Whether it has taken a new branch.
    pub fn keep(&mut self, walk: Walk) -> bool {
        let known = self.reached.len();
        if walk.failure.is_none() {
            self.reached.extend(walk.branches());
            self.walks.push(walk);
        }
        self.reached.len() > known
    }

    fn wander(&mut self, patience: usize) -> Result<()> {
        let (mut fruitless, is_fixed) = (0, self.setups.template.is_none());
        for _ in 0..MOST_WALKS {
            let seed = self.seeds.next().unwrap_or_default();
            let mut walk = self.walk(seed, &[], None)?;
            if let Some(lines) = with_right_answer(&walk, seed) {
                walk = self.walk(seed, &lines, None)?;
            }
            let has_no_input = is_fixed && walk.turns.iter().all(|turn| turn.asks.is_none() && !turn.draws);
            let is_new = self.meet_questions(&walk)? | self.keep(walk);
            fruitless = if is_new { 0 } else { fruitless + 1 };
            if fruitless >= patience || has_no_input {
                break;
            }
        }
        Ok(())
    }

    /// Takes up each spare form that reaches a branch which ordinary input does not. Says whether any did.
    fn widen(&mut self) -> Result<bool> {
        let (mut walks_left, mut has_widened) = (MOST_WALKS_FOR_SPARES, false);
        let most_spares = self.questions.values().map(|question| question.answers.spare.len()).max().unwrap_or(0);
        for place in 0..most_spares {
            for asking in self.in_order() {
                let Some(form) = self.questions[&asking].answers.spare.get(place).cloned() else { continue };
                if walks_left == 0 {
                    return Ok(has_widened);
                }
                if self.has_reached_all() && !self.is_dead_end(&asking) {
                    continue;
                }
                walks_left = walks_left.saturating_sub(WALKS_PER_SPARE);
                if self.breaks_ground(&asking, &form)? {
                    tracing::debug!(?asking, ?form, "takes a new branch");
                    self.questions.entry(asking).and_modify(|question| question.answers.taken.push(form));
                    self.wander(WALKS_TO_MEET_QUESTIONS)?;
                    has_widened = true;
                }
            }
        }
        Ok(has_widened)
    }

    fn has_reached_all(&self) -> bool {
        let Some(sketch) = self.walker.sketch else { return false };
        let is_reached = |site: usize| {
            let ways = [true, false].map(|way| self.reached.contains(&Branch::Tests(site, way)));
            !sketch.sites[site].has_probe() || (self.reached.contains(&Branch::Runs(site)) && ways[0] == ways[1])
        };
        (0..sketch.sites.len()).all(is_reached)
    }

    /// No walk that comes to this question has ended, although others have.
    fn is_dead_end(&self, asking: &Asking) -> bool {
        let mut ended = self.walks.iter().filter(|walk| walk.ends()).peekable();
        ended.peek().is_some() && ended.all(|walk| walk.answers().all(|(own, _)| own != asking))
    }

    /// A test that merely fails does not show that unusual input was meant. A statement of its own does.
    fn justifies(&self, walk: &Walk, form: &Form) -> bool {
        let is_work = |branch: &Branch| match (branch, self.walker.sketch) {
            (Branch::Runs(site), Some(sketch)) => !sketch.sites[*site].is_test(),
            _ => !matches!(branch, Branch::Tests(..)),
        };
        walk.branches().difference(&self.reached).any(|branch| !form.is_unusual() || is_work(branch))
    }

    fn breaks_ground(&mut self, asking: &Asking, form: &Form) -> Result<bool> {
        let repeats = self.walks.iter().any(|walk| walk.answers().filter(|(own, _)| *own == asking).count() > 1);
        for (number, (Invocation { seed, .. }, first)) in
            self.ways_to(asking).into_iter().take(WALKS_PER_SPARE).enumerate()
        {
            let favour =
                Favour { asking, form, after: if repeats { (number + 1) % MOST_TIMES_BEFORE_SPARE } else { 0 } };
            let walk = self.walk(seed, &first, Some(favour))?;
            if walk.ends() && self.is_dead_end(asking) {
                self.keep(walk);
                return Ok(true);
            }
            if walk.failure.is_some() || !self.justifies(&walk, form) {
                continue;
            }
            // The same walk with ordinary input tells luck from the form's own doing.
            let usual = self.questions[asking].answers.taken.first().cloned();
            let control = self.walk(seed, &first, usual.as_ref().map(|form| Favour { form, ..favour }))?;
            self.keep(control);
            if self.justifies(&walk, form) {
                self.meet_questions(&walk)?;
                return Ok(self.keep(walk));
            }
        }
        Ok(false)
    }
}

/// The start of a walk with chance, up to one answer that is replaced by what the solution has compared it with.
fn with_right_answer(walk: &Walk, seed: u64) -> Option<Vec<Input>> {
    let mut rng = Rng::with_seed(seed);
    let drawn = walk.turns.iter().position(|turn| turn.draws).filter(|_| rng.bool())?;
    let compared = Vec::from_iter((drawn + 1..walk.turns.len()).filter(|at| !walk.turns[*at].operands.is_empty()));
    let at = rng.choice(compared)?;
    Some([&walk.typed[..at - 1], &[rng.choice(&walk.turns[at].operands)?.value.into()]].concat())
}
