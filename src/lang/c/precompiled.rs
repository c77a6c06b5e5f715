//! Reads the standard headers of C++ once for a class, since they take most of a small program's compile.
//!
//! A program only ever gets headers that each of its files opens with anyway, so it means the same with them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Result, ensure};

use super::compiler::Order;
use super::{PROBES, calls, layout, survey};
use crate::lang::Program;
use crate::lang::syntax::tokens::SourceToken::{Sign, Word};
use crate::model::source::SourceFile;
use crate::sandbox::child::{self, Launch};
use crate::sandbox::{Scratch, Workspace, platform};

/// Making one costs what about three compiles save, so it waits until as many programs have wanted it.
const WANTED_BEFORE_MADE: usize = 3;
/// Each takes from 20 to 120 MB in the temporary folder.
const MOST_MADE: usize = 6;
/// Nearly every program has it, whatever its other headers.
const COMMONEST: &str = "iostream";
const EVERYTHING: &str = "bits/stdc++.h";
const FILE: &str = "nimgrade-standard.h";

type Headers = BTreeSet<String>;

#[derive(Default)]
struct Entry {
    /// A hash of each program.
    wanted_by: HashSet<blake3::Hash>,
    /// There once it is due. It holds `None` if the compiler has refused.
    folder: Option<Arc<OnceLock<Option<Scratch>>>>,
}

/// By the compiler with its options, and the headers.
#[derive(Default)]
pub struct Precompiled(Mutex<BTreeMap<(String, Headers), Entry>>);

impl Precompiled {
    /// The header to give `compiler` first, which has all the options. `program` is the order's, as it is laid out.
    pub fn header(&self, order: &Order<'_, '_>, compiler: &Launch, program: &Program) -> Option<PathBuf> {
        let Order { workspace, settings, .. } = *order;
        // With such an option, the name of a standard header may mean something else.
        let is_about_headers = |flag: &String| flag.starts_with("-I") || flag.starts_with("-i");
        if program.language.key() != "cpp" || settings.cpp.flags.iter().any(is_about_headers) {
            return None;
        }
        let all = shared_opening(program, &[program.sources.clone(), layout::provided(settings, program)].concat());
        let commonest = Headers::from_iter(all.get(COMMONEST).cloned());
        let mut choices = vec![all, commonest];
        choices.dedup();
        choices.retain(|headers| !headers.is_empty());

        // One student's copies say nothing of what the class includes.
        let is_a_copy = program.has(PROBES.probe_file);
        let wisher = (!is_a_copy).then(|| blake3::hash(format!("{:?}", order.program.sources).as_bytes()));
        choices.into_iter().find_map(|headers| {
            let folder = self.due(compiler, &headers, wisher)?;
            let made = || make(workspace, compiler, &headers).inspect_err(|error| tracing::debug!("{error:#}")).ok();
            Some(folder.get_or_init(made).as_ref()?.path().join(FILE))
        })
    }

    fn due(
        &self,
        compiler: &Launch,
        headers: &Headers,
        wisher: Option<blake3::Hash>,
    ) -> Option<Arc<OnceLock<Option<Scratch>>>> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let has_room = entries.values().filter(|entry| entry.folder.is_some()).count() < MOST_MADE;
        let command = format!("{:?} {:?}", compiler.program, compiler.args);
        let entry = entries.entry((command, headers.clone())).or_default();
        entry.wanted_by.extend(wisher);
        if entry.wanted_by.len() >= WANTED_BEFORE_MADE && has_room {
            entry.folder.get_or_insert_default();
        }
        entry.folder.clone()
    }
}

fn make(workspace: &Workspace, compiler: &Launch, headers: &Headers) -> Result<Scratch> {
    let (scratch, mut compile) = (workspace.scratch()?, compiler.clone());
    scratch.write(FILE, String::from_iter(headers.iter().map(|name| format!("#include <{name}>\n"))).as_bytes())?;
    compile.args.retain(|flag| !flag.to_string_lossy().starts_with("-Wl,"));
    compile.args(["-xc++-header", "-c", FILE, "-o", &format!("{FILE}.gch")]);
    let (is_made, output) = child::run_to_end(workspace, &compile, &scratch)?;
    ensure!(is_made, "the headers cannot be precompiled: {output}");
    platform::share(scratch.path())?;
    tracing::debug!(?headers, "precompiled");
    Ok(scratch)
}

/// The standard headers that every compiled file opens with.
fn shared_opening(program: &Program, files: &[SourceFile]) -> Headers {
    let compiled = layout::compiled(program.language, files);
    let openings = files.iter().filter(|file| compiled.contains(&file.path)).map(|file| opening(program, file, files));
    openings.reduce(|shared, own| &shared & &own).unwrap_or_default()
}

/// Those before its first line of anything else, which might be a macro that changes them.
fn opening(program: &Program, file: &SourceFile, files: &[SourceFile]) -> Headers {
    let tokens = program.language.syntax().tokens(file.text.strip_prefix(calls::HEADER).unwrap_or(&file.text));
    let (mut headers, mut guard) = (Headers::new(), None);
    for line in tokens.split(|token| *token == Sign('\n')) {
        match line {
            [] | [Sign('#'), Word("pragma"), Word("once")] => continue,
            [Sign('#'), Word("ifndef"), Word(name)] if name.to_uppercase().contains("_H") => {
                guard = Some(name);
                continue;
            }
            [Sign('#'), Word("define"), Word(name)] if guard == Some(name) => continue,
            _ => {}
        }
        let Some(name) = survey::includes(line).pop() else { break };
        if let Some(own) = files.iter().find(|own| own.name().to_lowercase() == survey::file_name(&name)) {
            let others = Vec::from_iter(files.iter().filter(|other| *other != file).cloned());
            headers.extend(if own == file { Headers::new() } else { opening(program, own, &others) });
            break;
        }
        let is_standard = name == EVERYTHING || name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        headers.extend(is_standard.then_some(name));
    }
    headers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_gets_only_the_headers_that_each_of_its_files_opens_with() {
        let guarded = "#ifndef A_H\n#define A_H\n#include <map>\n#include <string>\nint f();\n#endif\n";
        for (texts, wanted) in [
            (&["// Hi\n#include <string>\n#include <math.h>\n#include<iostream>\nint n;"][..], "iostream string"),
            (&["#include <string>\n#define _GLIBCXX_DEBUG\n#include <vector>\n"], "string"),
            (&["#ifdef _WIN32\n#include <vector>\n#endif\n"], ""),
            (&["/*\n#include <vector>\n*/\n#include \"a.h\"\n#include <set>\n"], "map string"),
            (&["#include <set>\n#include <string>\n", "#include \"a.h\"\n"], "string"),
            (&["#include <set>\n", "int n;\n"], ""),
        ] {
            let own = texts.iter().enumerate().map(|(at, text)| (format!("{at}.cpp"), *text));
            let files = own.chain([("a.h".into(), guarded)]).map(|(path, text)| SourceFile { path, text: text.into() });
            let found = shared_opening(&Program::of_text("0.cpp", ""), &Vec::from_iter(files));
            assert_eq!(Vec::from_iter(found).join(" "), wanted, "{texts:?}");
        }
    }
}
