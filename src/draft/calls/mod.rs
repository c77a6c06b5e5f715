//! Drafts a lab of calls: the members, their values, the getters and the exceptions.

mod demo;
mod entry;
mod kind;
mod members;
mod native;
mod purpose;
mod reader;
mod spans;
mod trial;
mod writing;

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use self::entry::{Behaviour, Entry};
use self::kind::{Declarations, Kind, Span, USUAL_HIGHEST};
use self::members::{Member, Offer, Parameter, Role};
pub use self::native::draft as draft_native;
pub use self::purpose::only_shows_its_members;
use self::trial::Trial;
use super::account::Account;
use super::clues::Clues;
use super::{Drafted, Solution};
use crate::examiners::cannot_be_compared;
use crate::judge::{Flavour, ReferenceSource};
use crate::lang::probe::Sketch;
use crate::lang::{Language, Program};
use crate::model::source::Place;

/// The factorial of this still fits an `int`.
const HIGHEST_WITHOUT_OVERFLOW: i64 = 12;
const MOST_WIDENED: usize = 6;
const WIDE: i64 = 1000;

struct CallsDraft<'a> {
    program: &'a Program,
    entries: Vec<Entry>,
    ties: Vec<String>,
    has_chance: bool,
    helpers: Vec<String>,
    /// The members that no call could be made of.
    left_out: Vec<String>,
}

pub fn draft(program: &Program, solution: &Solution) -> Result<Drafted> {
    let language = program.language;
    let Offer { members, declarations, ties, helpers } =
        Offer::of(language, &members::files_of(program, &solution.work.files));
    let sources = solution.work.files.iter().filter(|file| language.compiles(file)).cloned().collect();
    let whole = Program { sources, ..program.clone() };
    let (clues, sketch) = (Clues::of(&whole), Sketch::of(&whole));
    let entry = |member: Member| {
        let returned = member.result_call.iter().flat_map(|(_, taken)| taken);
        let spans = member
            .parameters
            .iter()
            .chain(returned)
            .map(|it| spans::of(&member, it, sketch.as_ref(), &clues))
            .collect();
        let mut entry = Entry { member, spans, behaviour: Behaviour::default() };
        if let Some(file) = program.sources.iter().find(|file| file.path == program.entry && declarations.is_python) {
            let passed = demo::arguments(&file.text, &entry.member);
            spans::follow_demo(&mut entry, &passed);
        }
        spans::follow_data(&mut entry, &solution.work.data);
        entry
    };
    let has_chance = sketch.as_ref().is_some_and(|sketch| {
        sketch.sites.iter().any(|site| site.draws && !["", "main"].contains(&site.routine.as_str()))
    });
    let mut draft = CallsDraft {
        program,
        entries: members.into_iter().map(entry).collect(),
        ties,
        has_chance,
        helpers,
        left_out: Vec::new(),
    };
    if language.has_classes() {
        draft.leave_out(|member| member.parameters.iter().any(|parameter| parameter.kind.is_none()));
    }
    ensure!(!draft.entries.is_empty(), "it has no main program, and no method or function that a lab could call");

    draft.try_members(solution, &declarations)?;
    let (mut unreached, earned) = draft.reach_with_comparable(solution)?;
    // A function that answers only for an empty collection was never given what it wants.
    let is_in_vain = |entry: &&Entry| entry.member.role == Role::Function && entry.behaviour.answered == 0;
    let takes_collection =
        |entry: &&Entry| entry.member.parameters.iter().flat_map(|it| &it.kind).any(Kind::is_collection);
    let in_vain = Vec::from_iter(
        draft.entries.iter().filter(is_in_vain).filter(takes_collection).map(|it| it.member.name.clone()),
    );
    draft.leave_out(|member| !earned.contains(&member.check().to_lowercase()) || in_vain.contains(&member.name));
    ensure!(
        !draft.entries.is_empty(),
        "it fails on every call that was tried. Give its parameters types, as in `def mean(marks: list[int])`"
    );
    ensure!(
        draft.entries.iter().any(Entry::shows_something),
        "its functions return, print and change nothing that a call can see. If they write files, give it a main program"
    );
    draft.widen(solution, &mut unreached)?;
    let account = Account {
        heading: "It calls",
        input: draft.describe(),
        unreached,
        guesses: draft.guesses(),
        ..Account::default()
    };
    Ok(Drafted { languages: vec![language], tables: draft.tables(), scenarios: Vec::new(), account })
}

/// The lines that a lab's calls do not reach, and the checks that they try.
type Reach = (Option<Vec<Place>>, BTreeSet<String>);

fn reach(solution: &Solution, language: &'static dyn Language, tables: &str) -> Result<Reach> {
    let lab = solution.load(solution.files(&[language], tables))?;
    let grader = super::grader(&lab)?;
    let program = grader.reference_program()?;
    let sketch = Sketch::of(&program);
    let reached = sketch.as_ref().map(|sketch| grader.sites_reached(sketch)).transpose()?.flatten();
    let unreached = sketch.as_ref().zip(reached).map(|(sketch, reached)| {
        let is_called =
            |at: &usize| sketch.sites[*at].has_probe() && !["", "main"].contains(&sketch.sites[*at].routine.as_str());
        super::places(
            sketch,
            &Vec::from_iter((0..sketch.sites.len()).filter(|at| is_called(at) && !reached.contains(at))),
        )
    });
    Ok((unreached, grader.checks_tried()?))
}

/// A number that is looped to, or recurred on, may take too long. An object may keep it for another method.
fn may_count_to_it(member: &Member, entries: &[Entry]) -> bool {
    let counts =
        |it: &Member| it.calls.contains(&it.name) || ["for", "while"].iter().any(|word| it.source.contains(word));
    let mut fellows = entries.iter().map(|entry| &entry.member).filter(|it| it.class == member.class);
    counts(member) || (member.role != Role::Function && fellows.any(counts))
}

impl CallsDraft<'_> {
    fn members(&self) -> impl Iterator<Item = &Member> {
        self.entries.iter().map(|entry| &entry.member)
    }

    /// Also those that then have no object.
    fn leave_out(&mut self, is_unfit: impl Fn(&Member) -> bool) {
        while let Some(at) = self.entries.iter().position(|it| is_unfit(&it.member) || self.lacks_object(&it.member)) {
            self.left_out.push(format!("`{}`", self.entries.remove(at).member.name));
        }
        let is_known = |class: &str| self.entries.iter().any(|entry| entry.member.class == class);
        self.ties = self.ties.iter().filter(|tie| tie.split(' ').step_by(2).all(is_known)).cloned().collect();
    }

    /// Leaves out each member whose result turns out to hold an object that no lab can compare.
    fn reach_with_comparable(&mut self, solution: &Solution) -> Result<Reach> {
        loop {
            let reached = reach(solution, self.program.language, &self.tables());
            let message = reached.as_ref().err().map(|error| format!("{error:#}")).unwrap_or_default();
            let is_named = |member: &Member| message.contains(&cannot_be_compared(&member.name));
            if !self.members().any(is_named) || self.members().all(is_named) {
                return reached;
            }
            self.leave_out(is_named);
        }
    }

    fn lacks_object(&self, member: &Member) -> bool {
        let can_be_made = |class: &str| {
            let mut made = self.members().filter(|it| it.role == Role::Constructor);
            made.any(|it| it.class == class || members::is_tied(&self.ties, &it.class, class))
        };
        let is_unmade = |kind: &Kind| matches!(kind, Kind::Object(class) if !can_be_made(class));
        member.parameters.iter().flat_map(|parameter| &parameter.kind).any(is_unmade)
            || (member.role != Role::Function && !can_be_made(&member.class))
    }

    fn try_members(&mut self, solution: &Solution, declarations: &Declarations) -> Result<()> {
        let lab = solution.load(solution.files(&[self.program.language], &self.tables()))?;
        let grader = super::grader(&lab)?;
        let mut subject = grader.open(Flavour::Library)?;
        let library = subject.library().context("it cannot be called")?;
        let mut trial = Trial { classes: trial::classes(library)?, library };

        let mut order =
            Vec::from_iter((0..self.entries.len()).filter(|at| self.entries[*at].member.role != Role::Property));
        order.sort_by_key(|at| self.entries[*at].member.role != Role::Constructor);
        for at in order {
            let parameters = &self.entries[at].member.parameters;
            if parameters.iter().any(|parameter| parameter.kind.is_none()) {
                let candidates = Vec::from_iter(parameters.iter().map(|it| self.candidates(at, it, declarations)));
                trial.find_kinds(&mut self.entries, at, &candidates)?;
            }
            self.entries[at].share_texts();
            let behaviour = trial.behaviour(&self.entries, at)?;
            let Entry { member, spans, .. } = &mut self.entries[at];
            if behaviour.overflows {
                spans.iter_mut().for_each(|span| span.high = span.high.min(HIGHEST_WITHOUT_OVERFLOW));
            }
            if behaviour.gives_object && member.result.is_empty() && member.role != Role::Constructor {
                let made = declarations.classes.iter().find(|class| member.calls.contains(*class));
                member.result = made.cloned().unwrap_or_else(|| member.class.clone());
            }
            self.entries[at].behaviour = behaviour;
        }
        Ok(())
    }

    /// The kinds that a parameter of an entry may have, the likeliest first.
    fn candidates(&self, at: usize, parameter: &Parameter, declarations: &Declarations) -> Vec<Kind> {
        if let Some(kind) = &parameter.kind {
            return vec![kind.clone()];
        }
        let (member, name) = (&self.entries[at].member, &parameter.name);
        let is_used_on_it =
            |own: &&Member| own.role != Role::Function && member.source.contains(&format!("{name}.{}", own.name));
        let is_another = member.role == Role::Method && ["other", "that"].contains(&name.as_str());
        let owner = is_another.then_some(member).or_else(|| self.members().find(is_used_on_it));
        let object = owner.map(|owner| Kind::Object(owner.class.clone()));
        let mut kinds =
            Vec::from_iter(object.into_iter().chain(declarations.candidates(name, parameter.default.as_deref())));
        // Rows of which only the first two items are looked at are pairs.
        let grid = kinds.iter().position(|kind| *kind == Kind::List(Kind::List(Kind::Whole.into()).into()));
        if let Some(at) = grid.filter(|at| *at > 0 && member.source.contains("[1]") && !member.source.contains("[2]")) {
            kinds.insert(at, Kind::List(Kind::Tuple(vec![Kind::Whole; 2]).into()));
        }
        kinds
    }

    /// Gives larger numbers to each parameter for which those reach more lines.
    fn widen(&mut self, solution: &Solution, unreached: &mut Option<Vec<Place>>) -> Result<()> {
        let is_narrow =
            |kind: &Option<Kind>, span: &Span| kind.as_ref().is_some_and(Kind::is_number) && span.high == USUAL_HIGHEST;
        let narrow = self.entries.iter().flat_map(|entry| entry.member.parameters.iter().zip(&entry.spans));
        let names =
            BTreeSet::from_iter(narrow.filter(|(it, span)| is_narrow(&it.kind, span)).map(|(it, _)| it.name.clone()));
        for name in names.into_iter().take(MOST_WIDENED) {
            let Some(count) = unreached.as_ref().map(Vec::len).filter(|count| *count > 0) else { break };
            let before = self.entries.clone();
            for Entry { member, spans, .. } in &mut self.entries {
                let own = member
                    .parameters
                    .iter()
                    .zip(spans)
                    .filter(|(it, span)| it.name == name && is_narrow(&it.kind, span));
                own.filter(|_| !may_count_to_it(member, &before)).for_each(|(_, span)| span.high = WIDE);
            }
            match reach(solution, self.program.language, &self.tables())?.0 {
                Some(fewer) if fewer.len() < count => *unreached = Some(fewer),
                _ => self.entries = before,
            }
        }
        Ok(())
    }
}
