//! Turns pairs of input and output files into scenarios.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use walkdir::WalkDir;

use crate::base::{encoding, files, text};
use crate::judge::trials::run::Run;
use crate::judge::trials::stops;
use crate::model::input::Input;
use crate::model::subject::{Invocation, Stop, Subject};

const OUTPUTS: [&str; 3] = ["out", "ans", "expected"];

pub struct Test {
    /// Its path without the extension, as a scenario's name.
    pub name: String,
    pub input: Vec<Input>,
    pub output: String,
}

/// Each `.in` file in a folder or below, with the output file of the same name.
pub fn read(folder: &Path) -> Result<Vec<Test>> {
    let mut by_stem = BTreeMap::<String, BTreeMap<String, _>>::new();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !files::is_clutter(&entry.file_name().to_string_lossy())) {
        let path = entry.with_context(|| format!("cannot read {}", folder.display()))?.into_path();
        if let Some((stem, extension)) = files::relative(&path, folder).rsplit_once('.').filter(|_| path.is_file()) {
            by_stem.entry(stem.to_owned()).or_default().insert(extension.to_lowercase(), path);
        }
    }
    let text = |path: &Path| {
        anyhow::Ok(encoding::decode(&fs::read(path).with_context(|| format!("cannot read {}", path.display()))?))
    };
    let mut tests = Vec::new();
    for (stem, paths) in &by_stem {
        let (input, output) = match (paths.get("in"), OUTPUTS.iter().find_map(|extension| paths.get(*extension))) {
            (Some(input), Some(output)) => (input, output),
            (Some(lone), None) => bail!("{} has no .out file beside it", lone.display()),
            (None, _) => continue,
        };
        let line = |(at, line): (usize, &str)| {
            Input::parse(line.to_owned()).map_err(|problem| anyhow!("{}:{}: {problem}", input.display(), at + 1))
        };
        let typed = text(input)?;
        let mut input: Vec<Input> = typed.lines().enumerate().map(line).collect::<Result<_>>()?;
        if let Some(last) = input.last_mut().filter(|_| !typed.ends_with('\n')) {
            *last = Input::last(last.text().unwrap_or("")).unwrap_or_else(|_| last.clone());
        }
        tests.push(Test { name: stem.replace('/', "-"), input, output: text(output)? });
    }
    let outputs = text::alternatives(OUTPUTS.map(|extension| format!(".{extension}")));
    ensure!(
        !tests.is_empty(),
        "{} holds no .in file with a {outputs} file of the same name. JUnit, pytest and unittest tests need `lab new --solution`",
        folder.display()
    );
    Ok(tests)
}

impl Test {
    /// The lines that the reference reads of it, or where the reference disagrees with it.
    pub fn fit(&self, reference: &mut dyn Subject) -> Result<Result<Vec<Input>, String>> {
        // Editors often leave out a last line break, so its lack is kept only where the test depends on it.
        let whole_lines: Vec<Input> =
            self.input.iter().flat_map(Input::text).map(|line| Input::Line(line.into())).collect();
        match self.fit_as(&whole_lines, reference)? {
            Err(_) if whole_lines != self.input => self.fit_as(&self.input, reference),
            fit => Ok(fit),
        }
    }

    fn fit_as(&self, input: &[Input], reference: &mut dyn Subject) -> Result<Result<Vec<Input>, String>> {
        let (mut run, mut reply) = (Run::new(0), reference.start(&Invocation::default())?);
        let mut printed = run.record(None, &reply);
        let mut echoed = printed.clone();
        for line in input.iter().chain([&Input::End]) {
            if reply.stop == Stop::Waiting {
                reply = reference.send(line)?;
                let output = run.record(Some(line), &reply);
                printed += &output;
                echoed += &format!("{}\n{output}", line.text().unwrap_or(""));
            }
        }
        if let Some(finding) = stops::explain(&reply.stop) {
            return Ok(Err(format!("the reference fails. {}", finding.message)));
        }
        // An output file that was copied from a screen has the typed lines in it.
        let [wanted, printed, echoed] =
            [&self.output, &printed, &echoed].map(|text| text.trim().lines().map(str::trim_end).collect::<Vec<_>>());
        if wanted == printed || wanted == echoed {
            return Ok(Ok(run.typed_until(run.exchanges.len())));
        }
        let at = wanted.iter().zip(&printed).take_while(|(a, b)| a == b).count();
        let quote = |lines: &[&str]| {
            lines.get(at).map_or("nothing".to_owned(), |line| format!("`{}`", text::shorten(line, 80)))
        };
        Ok(Err(format!(
            "line {} of its output is {}, where the reference prints {}",
            at + 1,
            quote(&wanted),
            quote(&printed)
        )))
    }
}
