//! Plays a student's program in the page. Each request has all that was typed, so any tab can go on with its run.

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

use super::app::App;
use super::form::Form;
use crate::base::text;
use crate::grade::play::ending;
use crate::judge::Replay;
use crate::model::edit;
use crate::model::input::Input;
use crate::model::subject::Invocation;

const MOST_LINES: usize = 2000;

#[derive(Serialize)]
pub struct Dialogue {
    /// What the program printed at the start, and after each of the lines.
    printed: Vec<String>,
    typed: Vec<Input>,
    /// Why it reads no more.
    ending: Option<String>,
}

impl App {
    /// The form has a `replay` to begin with, each further `line`, and perhaps `args` and the files of an unsaved copy.
    pub(super) fn play(&self, form: &Form) -> Result<Dialogue> {
        let state = self.current_for(&form.text("student"))?;
        let at = state.place(&form.text("student"))?;
        let (assignment, outcome) = (state.assignment().clone(), state.grades().outcomes[at].clone());
        drop(state);
        let replay: Replay = form.text("replay").parse().map_err(|problem| anyhow!("That is no replay: {problem}."))?;
        let args = shlex::split(&form.text("args")).context("A quote in the arguments is not closed.")?;
        let mut typed = replay.lines.clone();
        for line in form.all("line") {
            typed.push(Input::parse(line.to_owned()).map_err(|problem| anyhow!("That cannot be typed: {problem}."))?);
        }
        ensure!(typed.len() <= MOST_LINES, "A run takes at most {MOST_LINES} lines. Start it again.");
        let copy = form.files();

        self.runner.run(&assignment, move |bench| {
            let (class, lab) = (&bench.assignment.class, &bench.assignment.lab);
            let mut submission = class.load(&class.students[at], &outcome.choice.preference)?.submission;
            let is_saved = copy.is_empty() && outcome.is_edited;
            let hunks = if is_saved { outcome.choice.edit.clone() } else { edit::between(&submission.files, &copy) };
            ensure!(
                hunks.iter().all(|hunk| crate::lang::is_inside(&hunk.file)),
                "Give the file a plain name, such as Main.java."
            );
            submission.files = edit::apply(&submission.files, &hunks).unwrap_or(submission.files);
            let fingerprint = blake3::hash(&serde_json::to_vec(&submission)?);
            // After an error the program is built anew, which also gives it all of its time again.
            let built = bench.player.take().filter(|(built, _)| *built == fingerprint);
            let mut player = built.map_or_else(|| bench.grader.player(&submission), |(_, player)| Ok(player))?;

            let run = lab.panel.start_of(&replay);
            let run = if args.is_empty() { run } else { Invocation { args, ..run } };
            let replies = player.play(&run, &typed)?;
            let shown = |output: &str| text::printable(&text::on_screen(output)).into_owned();
            typed.truncate(replies.len() - 1);
            let dialogue = Dialogue {
                printed: replies.iter().map(|reply| shown(&reply.output)).collect(),
                typed,
                ending: replies.last().and_then(|reply| ending(&reply.stop)).map(|ending| text::one_line(&ending)),
            };
            bench.player = Some((fingerprint, player));
            Ok(dialogue)
        })
    }
}
