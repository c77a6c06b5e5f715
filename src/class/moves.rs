//! Whose score has moved since `grade` last ran, and why.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::marking::Grades;
use super::run::{read_versioned, versioned};
use super::store::{SCORES, Store};
use crate::model::points::Points;
use crate::model::result::Status;

const VERSION: u32 = 1;
/// So many earlier runs' moves are kept.
const MOST_ROUNDS: usize = 20;

/// The scores that `grade` last wrote, and the moves that its runs found.
#[derive(Default, Serialize, Deserialize)]
pub struct Scores {
    terms: ClassPrints,
    students: BTreeMap<String, LastScore>,
    /// The latest first.
    pub rounds: Vec<Regrade>,
}

/// Fingerprints of all that is the same for the whole class.
#[derive(Default, Serialize, Deserialize)]
struct ClassPrints {
    rules: String,
    prices: String,
    seed: u64,
    grader: String,
}

#[derive(Serialize, Deserialize)]
struct LastScore {
    score: Option<Points>,
    /// Without a score, the points so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    so_far: Option<Points>,
    /// What the grader itself gave.
    #[serde(default)]
    earned: Option<Points>,
    sources: String,
    /// What each fault costs.
    faults: BTreeMap<String, Points>,
    /// Each decision, penalty and adjustment, in words.
    decisions: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Regrade {
    pub at: String,
    pub moved: Vec<Move>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Move {
    pub id: String,
    pub from: Option<Points>,
    pub to: Option<Points>,
    pub why: Vec<String>,
    /// For a student who still has no score, the points so far, before and now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub so_far: Option<(Points, Points)>,
}

impl Move {
    pub fn before(&self) -> String {
        spell(self.from, self.so_far.map(|(before, _)| before))
    }

    pub fn after(&self) -> String {
        spell(self.to, self.so_far.map(|(_, now)| now))
    }

    pub fn describe(&self) -> String {
        format!("{}: from {} to {}. {}", self.id, self.before(), self.after(), self.why.join(" "))
    }
}

fn spell(score: Option<Points>, so_far: Option<Points>) -> String {
    match (score, so_far) {
        (Some(score), _) => score.to_string(),
        (None, Some(so_far)) => format!("{so_far} so far"),
        (None, None) => "no score".to_owned(),
    }
}

impl Scores {
    pub fn read(out: &Path) -> Result<Self> {
        if out.join(SCORES).exists() { read_versioned(&out.join(SCORES), VERSION) } else { Ok(Self::default()) }
    }

    /// The fingerprint of what a student had handed in, if that is known.
    pub fn hand_in(&self, id: &str) -> Option<&str> {
        self.students.get(id).map(|seen| seen.sources.as_str()).filter(|sources| !sources.is_empty())
    }

    /// Those whose score is another now, with `None` for one who is no longer in the class.
    pub fn movers<'a>(&'a self, grades: &'a Grades) -> impl Iterator<Item = (&'a str, Option<usize>)> {
        let has_moved = |id: &'a String, seen: &LastScore| {
            let place = grades.assignment.place_of(id);
            let now = place.map(|at| &grades.settlements[at]);
            let so_far = now.and_then(|grade| grade.standing).map(|(so_far, _)| so_far);
            let has_other_points = seen.so_far.zip(so_far).is_some_and(|(before, now)| before != now);
            (now.and_then(|grade| grade.score) != seen.score || has_other_points).then_some((id.as_str(), place))
        };
        let known = self.students.iter().filter_map(move |(id, seen)| has_moved(id, seen));
        let is_new = |at: &usize| !self.students.is_empty() && !self.students.contains_key(&grades.student(*at).id);
        let new = (0..grades.settlements.len()).filter(is_new).filter(|at| grades.settlements[*at].score.is_some());
        known.chain(new.map(|at| (grades.student(at).id.as_str(), Some(at))))
    }

    /// At most `most` of them.
    pub fn moves(&self, grades: &Grades, most: usize) -> Vec<Move> {
        let terms = ClassPrints::of(grades);
        let explain = |(id, place): (&str, Option<usize>)| {
            let (before, now) = (self.students.get(id), place.map(|at| LastScore::of(grades, at)));
            let mut why = match (before, &now) {
                (Some(before), Some(now)) => reasons([before, now], [&self.terms, &terms]),
                (None, _) => vec!["The submission is new.".to_owned()],
                (_, None) => vec!["The submission is no longer in the download.".to_owned()],
            };
            why.extend(place.and_then(|at| grades.settlements[at].reason.clone()));
            Move {
                id: id.to_owned(),
                from: before.and_then(|seen| seen.score),
                to: now.as_ref().and_then(|seen| seen.score),
                so_far: before.and_then(|seen| seen.so_far).zip(now.and_then(|seen| seen.so_far)),
                why,
            }
        };
        self.movers(grades).take(most).map(explain).collect()
    }

    /// Makes the present scores those that the next run is compared with.
    pub fn save(mut self, grades: &Grades, moved: &[Move], store: &Store) -> Result<()> {
        if !moved.is_empty() {
            let at = jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string();
            self.rounds.insert(0, Regrade { at, moved: moved.to_vec() });
            self.rounds.truncate(MOST_ROUNDS);
        }
        let students =
            (0..grades.settlements.len()).map(|at| (grades.student(at).id.clone(), LastScore::of(grades, at)));
        let scores = Self { terms: ClassPrints::of(grades), students: students.collect(), rounds: self.rounds };
        store.keep(SCORES, &versioned(VERSION, &scores)?)
    }
}

impl ClassPrints {
    fn of(grades: &Grades) -> Self {
        let (lab, grader) = (&grades.assignment.lab, env!("NIMGRADE_BUILD").to_owned());
        Self {
            rules: lab.rules_fingerprint(),
            prices: lab.prices_fingerprint(),
            seed: grades.assignment.run.seed,
            grader,
        }
    }
}

impl LastScore {
    fn of(grades: &Grades, at: usize) -> Self {
        let (digest, settlement) = (&grades.outcomes[at].digest, &grades.settlements[at]);
        let decided = settlement.decided.iter().flat_map(|decided| decided.describe());
        let adjusted = settlement.adjustment.iter().map(|adjusted| format!("adjustments.csv: {}", adjusted.describe()));
        Self {
            score: settlement.score,
            so_far: settlement.standing.map(|(so_far, _)| so_far),
            earned: digest.earned,
            sources: if digest.status == Status::Error { String::new() } else { digest.hand_in.clone() },
            faults: digest.faults.iter().map(|fault| (fault.code.name().to_owned(), fault.cost)).collect(),
            decisions: decided.chain(adjusted).collect(),
        }
    }
}

fn reasons([before, now]: [&LastScore; 2], [old, new]: [&ClassPrints; 2]) -> Vec<String> {
    match (before.sources.is_empty(), now.sources.is_empty()) {
        (true, false) => return vec!["The grader could do its job this time.".to_owned()],
        (false, true) => return vec!["The grader could not do its job.".to_owned()],
        _ => {}
    }
    let codes: BTreeSet<&String> = before.faults.keys().chain(now.faults.keys()).collect();
    let change = |code: &String| match (before.faults.get(code), now.faults.get(code)) {
        (Some(was), Some(is)) => (was != is).then(|| format!("{code} costs {is}, and was {was}.")),
        (None, is) => is.map(|is| format!("{code} is new, and costs {is}.")),
        (Some(was), None) => Some(format!("{code} is gone, and cost {was}.")),
    };
    let faults: Vec<String> = codes.into_iter().filter_map(change).collect();
    let added = now.decisions.difference(&before.decisions).cloned();
    let dropped = before.decisions.difference(&now.decisions).map(|decision| format!("No longer: {decision}"));
    let decisions: Vec<String> = added.chain(dropped).collect();
    // A change to the whole class explains nothing where only a decision differs.
    let has_earned_otherwise = before.earned.zip(now.earned).is_some_and(|(before, now)| before != now);
    let is_regraded = has_earned_otherwise || !faults.is_empty() || decisions.is_empty();
    let causes = [
        (before.sources != now.sources, "The submission has changed."),
        (is_regraded && old.rules != new.rules, "The lab has changed."),
        (is_regraded && old.prices != new.prices, "The rubric's points have changed."),
        (is_regraded && old.seed != new.seed, "The seed has changed."),
        (is_regraded && old.grader != new.grader, "nimgrade has changed."),
    ];
    let causes = causes.into_iter().filter(|(holds, _)| *holds).map(|(_, cause)| cause.to_owned());
    let why: Vec<String> = causes.chain(faults).chain(decisions).collect();
    let is_silent = why.is_empty() && now.score.is_some();
    if is_silent { vec!["What kept it back is settled.".to_owned()] } else { why }
}
