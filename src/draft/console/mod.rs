//! Drafts a console lab: it finds what the solution asks and takes, and writes prompts, marks and scenarios.

mod chance;
mod explore;
mod form;
mod numbers;
mod prompts;
mod question;
mod reading;
mod scenarios;
mod setups;
mod study;
mod table;
mod trial;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};

use self::chance::Chance;
use self::explore::Explorer;
use self::prompts::Prompt;
use self::scenarios::{ERRORS, Scenario, USUAL_PART};
use self::setups::Setups;
use self::trial::sounds_like_error;
use self::walk::{Branch, Walk, Walker};
use super::account::Account;
use super::clues::{ANY, Clues};
use super::toml_text::{self, Category, list, quoted};
use super::{Drafted, Solution};
use crate::base::text;
use crate::grade::Grader;
use crate::judge::text::{mark, token};
use crate::judge::{Flavour, ReferenceSource};
use crate::lang::probe::Sketch;
use crate::lang::{self, Program};
use crate::model::input::Input;
use crate::model::source::DataFile;
use crate::model::subject::Invocation;

/// As many as a generated run types.
const MOST_LINES: usize = 40;
/// For a solution that first reads a whole table. Its lab has scenarios alone.
const MOST_LINES_OF_A_TABLE: usize = 200;
/// Following a reference's draws takes many times as long as a run.
const RUNS_WITH_CHANCE: usize = 60;
const ASK_FOR_SAMPLE: &str =
    "Write the lines of one session into a file, or take a file that it reads, and name that with --sample";

pub fn draft(grader: &Grader<'_>, program: &Program, solution: &Solution) -> Result<Drafted> {
    let (clues, sketch) = (Clues::of(program), Sketch::of(program));
    let mut walker = open(grader, sketch.as_ref(), &clues)?;
    let mut sample = solution.sample.clone();
    let setups = Setups::find(&mut walker, &program.data, &mut sample)?;
    let mut explorer = Explorer::new(walker, setups);
    if let Some(sample) = sample {
        let walk = follow_sample(&mut explorer, &sample)?;
        explorer.learn_from(walk)?;
    }
    explorer.explore()?;
    if explorer.is_cut_short() {
        explorer = Explorer::new(Walker { most_lines: MOST_LINES_OF_A_TABLE, ..explorer.walker }, explorer.setups);
        explorer.explore()?;
    }
    ensure_understood(&mut explorer)?;

    let chance = match explorer.draws() {
        true => {
            let mut oracle = grader.oracle()?;
            ensure!(oracle.is_quick(), "it draws random numbers, and here only a solution in Python or Java may");
            Some(chance::study(&mut explorer, &mut *oracle)?)
        }
        false => None,
    };
    let misuses = misuses(&mut explorer)?;
    let mut errors = error_messages(&explorer, &misuses);
    let scenarios = scenarios::choose(&explorer, &errors, misuses);
    ensure!(!scenarios.is_empty(), "it prints and writes nothing on any input that was tried. {ASK_FOR_SAMPLE}");
    let printed = String::from_iter(scenarios.iter().map(|scenario| scenario.walk.output_from(0) + "\n"));
    let lines = scenarios.iter().flat_map(|scenario| &scenario.walk.turns).flat_map(|turn| turn.output.lines());
    let shown = Vec::from_iter(lines.chain(printed.lines()));
    errors.retain(|error| chance.is_some() || shown.iter().any(|line| mark::fits(error, line)));

    let suggestions = chance.as_ref().map(|chance| chance.suggestions.clone()).unwrap_or_default();
    let prompts = if explorer.has_long_walks() { Vec::new() } else { prompts::all(&explorer, &suggestions) };
    let names = if chance.is_some() { chance::names(&explorer) } else { Vec::new() };
    let lab = ConsoleDraft { explorer: &explorer, prompts, errors, chance, names, scenarios };
    Ok(Drafted {
        tables: lab.tables(program),
        scenarios: lab.files(),
        account: lab.account(),
        languages: lang::ALL.to_vec(),
    })
}

/// The traced copy, unless that cannot even get to its first question.
fn open<'a>(grader: &'a Grader<'_>, sketch: Option<&'a Sketch<'a>>, clues: &'a Clues) -> Result<Walker<'a>> {
    let plain =
        || anyhow::Ok(Walker { subject: grader.open(Flavour::Program)?, sketch: None, clues, most_lines: MOST_LINES });
    let Some(subject) = sketch.map(|sketch| grader.open_traced(sketch)).transpose()?.flatten() else { return plain() };
    let mut traced = Walker { subject, sketch, clues, most_lines: MOST_LINES };
    let start = Invocation::default();
    if traced.replay(&start, &[])?.failure.is_none() {
        return Ok(traced);
    }
    let mut plain = plain()?;
    Ok(if plain.replay(&start, &[])?.failure.is_none() { plain } else { traced })
}

fn follow_sample(explorer: &mut Explorer<'_>, sample: &DataFile) -> Result<Walk> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(sample.as_source().text.lines()) {
        lines.push(Input::parse(line.to_owned()).map_err(|why| anyhow::anyhow!("{}:{number}: {why}", sample.path))?);
    }
    let start = explorer.setups.start(&[], 0);
    let ended = explorer.walker.replay(&start, &[&lines[..], &[Input::End]].concat())?;
    let walk = if ended.ends() { ended } else { explorer.walker.replay(&start, &lines)? };
    if let Some(failure) = &walk.failure {
        bail!(
            "it fails at line {} of {}. {failure} A sample holds only the lines that are typed",
            walk.typed.len(),
            sample.path
        );
    }
    Ok(walk)
}

fn ensure_understood(explorer: &mut Explorer<'_>) -> Result<()> {
    let replies = BTreeSet::from_iter(explorer.walks.iter().flat_map(|walk| &walk.turns).map(|turn| &turn.output));
    let goes_nowhere = !explorer.walks.iter().any(Walk::ends) && replies.len() <= explorer.questions.len() + 1;
    ensure!(
        !explorer.is_cut_short(),
        "it has printed no result after {} lines, which is all that a draft types. {ASK_FOR_SAMPLE}",
        explorer.walker.most_lines
    );
    let last = explorer.in_order().pop().filter(|_| goes_nowhere);
    if let Some(asking) = explorer.unanswered().into_iter().next().or(last) {
        let place =
            explorer.walker.sketch.zip(asking.site).map(|(it, site)| (it.file_of(site), it.sites[site].lines.start));
        let place = place.map(|(file, line)| format!(" at {}:{line}", file.path)).unwrap_or_default();
        let prompt =
            if asking.line == ANY { String::new() } else { format!(", after `{}`", asking.line.replace(ANY, "…")) };
        bail!("no line was found that it takes{place}{prompt}. {ASK_FOR_SAMPLE}");
    }
    if explorer.walks.is_empty() {
        let start = explorer.setups.start(&[], 0);
        let first = explorer.walker.replay(&start, &[])?;
        match first.failure {
            Some(failure) if start == Invocation::default() => bail!("it fails before it reads anything. {failure}"),
            failure => bail!("it fails on all input that was tried. {} {ASK_FOR_SAMPLE}", failure.unwrap_or_default()),
        }
    }
    Ok(())
}

/// Those that the solution has a branch for.
fn misuses(explorer: &mut Explorer<'_>) -> Result<Vec<Scenario>> {
    let (usual, mut scenarios) = (explorer.reached.clone(), Vec::<Scenario>::new());
    for (about, start) in std::mem::take(&mut explorer.setups.misuses) {
        let walk = explorer.walker.replay(&start, &[])?;
        let is_repeat = about == "wrong arguments" && walk.branches().is_subset(&explorer.reached);
        if walk.ends() && !walk.branches().is_subset(&usual) && !walk.output_from(0).trim().is_empty() && !is_repeat {
            explorer.reached.extend(walk.branches());
            scenarios.push(Scenario { walk, part: ERRORS.to_owned(), about: format!("A run with {about}") });
        }
    }
    Ok(scenarios)
}

/// The wordings that are left to the student.
fn error_messages(explorer: &Explorer<'_>, misuses: &[Scenario]) -> Vec<String> {
    let wording = |line: &str| explorer.walker.clues.wording(line);
    let mut errors = BTreeSet::from_iter(explorer.questions.values().flat_map(|it| it.answers.messages.clone()));
    errors.extend(misuses.iter().flat_map(|it| it.walk.turns[0].output.lines()).map(wording));
    // One word alone, such as "Invalid", is likelier to be a verdict.
    let is_error = |line: &&str| {
        token::words(line).count() > 1 && token::words(line).next().is_some_and(|it| sounds_like_error(&it))
    };
    let turns = explorer.walks.iter().flat_map(|walk| walk.turns.iter().skip(1));
    errors.extend(
        BTreeSet::from_iter(turns.flat_map(|turn| turn.output.lines()).filter(is_error)).into_iter().map(wording),
    );

    let is_prompt = |error: &String| explorer.questions.keys().any(|asking| asking.line == *error);
    errors.retain(|error| error != ANY && !is_prompt(error));
    let general = |error: String| if error.starts_with("Error: ") { format!("Error: {ANY}") } else { error };
    BTreeSet::from_iter(errors.into_iter().map(general)).into_iter().collect()
}

struct ConsoleDraft<'a, 'e> {
    explorer: &'a Explorer<'e>,
    prompts: Vec<Prompt>,
    errors: Vec<String>,
    chance: Option<Chance>,
    names: Vec<String>,
    scenarios: Vec<Scenario>,
}

impl ConsoleDraft<'_, '_> {
    fn generates(&self) -> bool {
        !self.prompts.is_empty() || self.explorer.setups.template.is_some()
    }

    fn is_random(&self) -> bool {
        self.chance.as_ref().is_some_and(|chance| chance.is_random) && !self.prompts.is_empty()
    }

    fn tables(&self, program: &Program) -> String {
        let setups = &self.explorer.setups;
        let entry = program.sources.iter().find(|file| file.path == program.entry && program.language.has_classes());
        let mut text = String::from_iter(entry.map(|file| format!("[java]\nclass = {}\n\n", quoted(file.stem()))));
        text += "[console]\n";
        if self.chance.is_some() {
            text +=
                "# Where the reference draws, students may choose \"any\" value, or one that must be \"random\" too.\n";
            text += &format!("choices = \"{}\"\n", if self.is_random() { "random" } else { "any" });
        }
        text.extend((!self.names.is_empty()).then(|| {
            format!("# Students may put names of their own in the place of these.\nwords = {}\n", list(&self.names))
        }));
        text.extend((!setups.writes.is_empty()).then(|| format!("writes = {}\n", list(&setups.writes))));
        if self.scenarios.iter().any(|it| !it.walk.start.args.is_empty() || setups.template.is_some())
            && self.scenarios.iter().any(|it| it.walk.status.is_some_and(|status| status != 0))
        {
            text += "# The exit status must be 0 exactly where the reference's is.\nstatus = \"success\"\n";
        }
        let marks = self.errors.iter().map(|error| format!("{{ line = {}, free = true }}", quoted(error)));
        text += &toml_text::rows(
            "Error messages, which students may word as they like. {same} stands for any text.",
            "marks",
            marks,
        );
        let prompts =
            self.prompts.iter().cloned().chain(prompts::fallback(&self.prompts).filter(|_| self.needs_fallback()));
        let about = "What generated runs type after each line. Widen the values to all that your handout covers.";
        text += &toml_text::rows(about, "prompts", prompts.map(|prompt| prompt.text()));
        if let Some((_, template)) = &setups.template {
            text += &format!("\n# The arguments and files of generated runs.\n[console.generate]\n{template}");
        }
        text.extend(self.chance.is_some().then(|| format!("\n[explore]\nruns = {RUNS_WITH_CHANCE}\n")));
        text + &toml_text::rubric(&self.rubric())
    }

    fn needs_fallback(&self) -> bool {
        let times_met =
            |asking| self.explorer.walks.iter().filter(|walk| walk.answers().any(|(own, _)| own == asking)).count();
        self.unreached().is_none_or(|sites| !sites.is_empty())
            || self.explorer.questions.keys().any(|it| times_met(it) < 10)
    }

    fn rubric(&self) -> Vec<Category> {
        let mut parts = Vec::from_iter(self.scenarios.iter().map(|scenario| scenario.part.clone()));
        parts.dedup();
        let has_errors = parts.iter().any(|part| part == ERRORS) && parts.len() > 1;
        parts.retain(|part| part != ERRORS || !has_errors);
        let mut checks = Vec::from_iter(parts.iter().map(|part| (part.clone(), 1)));
        // Scripted runs of a game with chance end at its first draw.
        let weight = if self.chance.is_some() { 4 * parts.len() } else { parts.len() };
        checks.extend(self.generates().then(|| ("generated".to_owned(), weight)));

        let others = [(has_errors, ERRORS), (self.is_random(), "chance"), (true, "format")];
        let others = others.into_iter().filter(|(applies, _)| *applies).map(|(_, check)| Category::of_one(check, 10));
        Category::filling("results", checks, others.collect())
    }

    fn files(&self) -> Vec<(String, String)> {
        let mut counts = BTreeMap::<&str, usize>::new();
        let mut files = Vec::new();
        for scenario in &self.scenarios {
            let stem = if scenario.part == USUAL_PART { "example" } else { &scenario.part };
            let number = *counts.entry(stem).and_modify(|count| *count += 1).or_insert(1);
            files.push((format!("{stem}-{number}.toml"), scenario.text()));
        }
        files
    }

    fn unreached(&self) -> Option<Vec<usize>> {
        let sites = &self.explorer.walker.sketch?.sites;
        let is_unreached = |at: &usize| sites[*at].has_probe() && !self.explorer.reached.contains(&Branch::Runs(*at));
        Some((0..sites.len()).filter(is_unreached).collect())
    }

    fn account(&self) -> Account {
        let setups = &self.explorer.setups;
        let mut account = Account { heading: "It types", guesses: setups.guesses.clone(), ..Account::default() };
        account.input = self.prompts.iter().map(Prompt::describe).collect();
        if let Some(start) = self.scenarios.first().map(|it| &it.walk.start).filter(|_| setups.template.is_some()) {
            let files = start.files.iter().map(|file| format!("a generated {}", file.path));
            let args = (!start.args.is_empty()).then(|| format!("arguments such as `{}`", start.args.join(" ")));
            account.input.insert(0, text::list(args.into_iter().chain(files)));
            account.heading = "It gives the program";
        }
        account.unreached =
            self.explorer.walker.sketch.zip(self.unreached()).map(|(it, sites)| super::places(it, &sites));

        let guesses = &mut account.guesses;
        let open = Vec::from_iter(self.prompts.iter().filter(|prompt| prompt.is_open()).map(Prompt::name));
        guesses.extend((!open.is_empty()).then(|| {
            format!("The solution sets no limit at {}, so only ordinary values are typed there.", text::list(&open))
        }));
        let errors =
            text::list(self.errors.iter().map(|error| format!("`{}`", text::shorten(&error.replace(ANY, "…"), 40))));
        guesses.extend(
            (!errors.is_empty()).then(|| format!("Students may word these error messages as they like: {errors}.")),
        );
        guesses.extend(self.chance.is_some().then(|| match self.is_random() {
            true => "The numbers that the solution draws must be random in a student's program too.".to_owned(),
            false => "Where the solution draws at random, any legal choice passes, even a fixed one.".to_owned(),
        }));
        guesses.extend(
            (!self.names.is_empty())
                .then(|| format!("Students may choose other names for {}.", text::list(&self.names))),
        );
        guesses.extend(
            (!setups.writes.is_empty())
                .then(|| format!("What it writes to {} is compared.", text::list(&setups.writes))),
        );
        account
    }
}
