//! `nimgrade lab record`

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::cli::{print, tell};
use crate::lab::folder::SETTINGS_FILE;
use crate::lab::toml_file::VERSION;
use crate::lab::{Kind, Typed};
use crate::program::{END_OF_INPUT, Program, Stop};
use crate::reference::Oracle;
use crate::{interrupt, store, text};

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
    if matches!(lab.kind, Kind::Console(_)) {
        let groups: Vec<&str> = lab.groups().collect();
        let group = args.group.as_deref().unwrap_or("output").to_lowercase();
        ensure!(
            groups.contains(&group.as_str()),
            "the rubric has no check `{group}`. Name one with --group: it has {}",
            text::list(groups)
        );
        ensure!(args.points.is_none_or(|points| points.is_finite() && points > 0.0), "--points must be above 0");
    }
    tell("recording", "play until the program ends; Ctrl-D ends the scenario, and Ctrl-C drops it");
    let input = match &lab.kind {
        Kind::Console(console) => {
            super::grader(&lab)?.with_reference(console, |reference| converse(reference, args.eof))?
        }
        Kind::Stones(_) if args.group.is_none() && args.points.is_none() && !args.eof => {
            converse(&mut Oracle::new(&lab.kind), false)?
        }
        Kind::Stones(_) => bail!("--group, --points and --eof are for console labs"),
        Kind::Matches(_) => bail!("a matches lab's boards are random, so its scenarios cannot be recorded"),
    };
    let value =
        |key: &str, value: Option<toml::Value>| value.map(|value| format!("{key} = {value}\n")).unwrap_or_default();
    let lines = [
        value("version", Some(i64::from(VERSION).into())),
        value("about", args.about.clone().map(Into::into)),
        value("group", args.group.clone().map(Into::into)),
        value("points", args.points.map(Into::into)),
        value("hidden", args.hidden.then_some(true.into())),
        value("input", Some(input.clone().into())),
    ];
    store::write_file(&folder.join(&file), lines.concat().as_bytes())?;
    print(&format!("\nWrote {}/{file}, with {} to type.\n", lab.folder.label, text::count(input.len(), "line")))?;
    Ok(0)
}

fn converse(reference: &mut dyn Program, mut eof: bool) -> Result<Vec<String>> {
    // On a thread, so that Ctrl-C is noticed while nothing is typed.
    let (sender, keyboard) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        io::stdin().lock().split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let (mut input, mut reply) = (Vec::new(), reference.start(0)?);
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
                    break Typed::new(String::from_utf8_lossy(&line).trim_end_matches('\r').to_owned())
                        .map_err(|problem| anyhow!(problem))?
                        .0;
                }
                Err(RecvTimeoutError::Disconnected) if std::mem::take(&mut eof) => break END_OF_INPUT.to_owned(),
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
