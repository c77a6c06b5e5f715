//! `nimgrade lab record`

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::base::{files, interrupt, text};
use crate::cli::{print, tell};
use crate::examiners::NewScenario;
use crate::judge::{Flavour, ReferenceSource};
use crate::lab::draft::ScenarioDraft;
use crate::model::folder::SETTINGS_FILE;
use crate::model::input::Input;
use crate::model::subject::{Invocation, Stop, Subject};

/// Play the reference, and save what you type as a scenario
#[derive(clap::Args)]
pub struct Args {
    /// The lab folder
    dir: String,
    /// The scenario's name
    name: String,
    /// What the scenario tries
    #[arg(long, value_name = "TEXT")]
    about: Option<String>,
    /// The rubric's check that it counts for
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// Its part of the group's points
    #[arg(long)]
    points: Option<f64>,
    /// Keep it from students
    #[arg(long)]
    hidden: bool,
    /// Pass Ctrl-D on to the program, for one that reads to the end of its input
    #[arg(long)]
    eof: bool,
}

pub fn run(args: &Args) -> Result<u8> {
    let lab = super::open(&args.dir)?;
    let folder =
        lab.folder.path.as_ref().context("a built-in lab cannot be changed: copy it with `nimgrade lab new`")?;
    let file = format!("{}.toml", args.name.trim_end_matches(".toml"));
    ensure!(
        file != SETTINGS_FILE && !file.contains(['/', '\\']) && !file.starts_with('.'),
        "`{}` cannot be a scenario's name",
        args.name
    );
    ensure!(!folder.join(&file).exists(), "{}/{file} exists. Delete it, or choose another name", lab.folder.label);
    lab.panel.may_record(&NewScenario { group: args.group.as_deref(), points: args.points, ends_input: args.eof })?;
    tell("recording", "play until the program ends; Ctrl-D ends the scenario, and Ctrl-C drops it");
    let input = converse(&mut *super::grader(&lab)?.open(Flavour::Program)?, args.eof)?;
    let (about, group) = (args.about.as_deref(), args.group.as_deref());
    let draft = ScenarioDraft { about, group, points: args.points, hidden: args.hidden, input: &input, output: None };
    files::write(&folder.join(&file), draft.text().as_bytes())?;
    print(&format!("\nWrote {}/{file}, with {} to type.\n", lab.folder.label, text::count(input.len(), "line")))?;
    Ok(0)
}

fn converse(reference: &mut dyn Subject, mut eof: bool) -> Result<Vec<Input>> {
    // On a thread, so that Ctrl-C is noticed while nothing is typed.
    let (sender, keyboard) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let read = || {
            let mut line = Vec::new();
            io::stdin().lock().read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0).then_some(line)
        };
        std::iter::from_fn(read).try_for_each(|line| sender.send(line))
    });
    let (mut input, mut reply) = (Vec::new(), reference.start(&Invocation::default())?);
    loop {
        print(&text::printable(&reply.output.replace("\r\n", "\n")))?;
        io::stdout().flush()?;
        match reply.stop {
            Stop::Waiting => {}
            Stop::Exited => return Ok(input),
            Stop::Crashed(crash) => {
                bail!("the reference crashed ({} {}), so nothing was recorded", crash.kind, crash.message)
            }
            Stop::Over(overrun) => {
                bail!("the reference went over a limit ({:?}), so nothing was recorded", overrun.limit)
            }
        }
        let line = loop {
            interrupt::check()?;
            match keyboard.recv_timeout(Duration::from_millis(50)) {
                Ok(line) => {
                    let line = String::from_utf8_lossy(&line);
                    let input = match line.strip_suffix('\n') {
                        Some(line) => Input::parse(line.trim_end_matches('\r').to_owned()),
                        None if std::mem::take(&mut eof) => Input::last(&line),
                        None => {
                            tell(
                                "\nnote",
                                "the last line had no line break, and is recorded with one. To keep it as it is, record with --eof",
                            );
                            Input::parse(line.into_owned())
                        }
                    };
                    break input.map_err(|problem| anyhow!(problem))?;
                }
                Err(RecvTimeoutError::Disconnected) if std::mem::take(&mut eof) => break Input::End,
                Err(RecvTimeoutError::Disconnected) => {
                    tell("\nnote", "the reference still waits. If it reads to the end of its input, record with --eof");
                    return Ok(input);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        reply = reference.send(&line)?;
        input.push(line);
    }
}
