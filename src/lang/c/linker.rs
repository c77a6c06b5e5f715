//! Asks the linker which of a student's files a program needs.
//! They are offered to it as a library, of which it takes only the members that define something missing.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use crate::lang::syntax::Syntax;
use crate::lang::syntax::tokens::SourceToken;
use crate::lang::{Linkage, command};
use crate::model::source::SourceFile;
use crate::sandbox::child::{self, Launch};
use crate::sandbox::{Scratch, Workspace};

pub struct Linker<'a> {
    pub workspace: &'a Workspace,
    /// It holds all of the files.
    pub scratch: Scratch,
    pub compiler: &'a Launch,
    /// Each way to compile a file, in the order in which they are tried.
    pub ways: Vec<Launch>,
    pub link_flags: &'a [String],
    pub syntax: &'a Syntax,
    /// By the path of its source. `None` for a file that does not compile.
    pub objects: BTreeMap<String, Option<String>>,
}

impl Linker<'_> {
    fn object(&mut self, path: &str) -> Result<Option<String>> {
        if let Some(known) = self.objects.get(path) {
            return Ok(known.clone());
        }
        let (name, mut object) = (format!("nimgrade-member-{}.o", self.objects.len()), None);
        for mut compile in self.ways.iter().cloned() {
            compile.args(["-w", "-c", &format!("./{path}"), "-o", &name]);
            if child::run_to_end(self.workspace, &compile, &self.scratch)?.0 {
                object = Some(name);
                break;
            }
        }
        self.scratch.ensure_room()?;
        self.objects.insert(path.to_owned(), object.clone());
        Ok(object)
    }

    /// The spare files that the linkage needs. `compiled` are those of its own, and the lab's, that nothing includes.
    pub fn needed<'f>(&mut self, linkage: &Linkage<'f>, compiled: &[String]) -> Result<Vec<&'f SourceFile>> {
        let given = compiled.iter().map(|path| self.object(path)).collect::<Result<Option<Vec<String>>>>()?;
        let (mut members, mut broken) = (Vec::new(), Vec::new());
        for file in &linkage.spare {
            match self.object(&file.path)? {
                Some(object) => members.push((*file, object)),
                None => broken.push(*file),
            }
        }

        let Some(given) = given else {
            // The linker cannot be asked, and a mended copy may need any of them. Of two namesakes, one is an older copy.
            let mut names = BTreeSet::new();
            return Ok(members.into_iter().map(|(file, _)| file).filter(|file| names.insert(file.name())).collect());
        };
        let (is_linked, trace) = self.link(&given, &Vec::from_iter(members.iter().map(|(_, object)| object)))?;
        let mut needed: Vec<&SourceFile> =
            members.iter().filter(|(_, object)| trace.contains(object)).map(|it| it.0).collect();
        // The student is then shown the error in that file, and not that something is missing.
        if !is_linked {
            needed.extend(self.likeliest_broken(&broken, &trace));
        }
        tracing::debug!(is_linked, needed = ?Vec::from_iter(needed.iter().map(|file| &file.path)), "asked the linker");
        Ok(needed)
    }

    /// Whether it links, and the linker's list of all that it has read.
    fn link(&self, given: &[String], members: &[&String]) -> Result<(bool, String)> {
        let mut link = self.compiler.clone();
        link.args(given);
        if !members.is_empty() {
            let library = "nimgrade-spare.a";
            self.scratch.take_away(&[library.to_owned()]);
            let mut archive = command::installed(which::which("ar").context("`ar` was not found on PATH")?)?;
            archive.args(["rcs", library]);
            archive.args(members);
            let (is_made, output) = child::run_to_end(self.workspace, &archive, &self.scratch)?;
            ensure!(is_made, "`ar` does not work: {output}");
            link.args([library]);
        }
        // GNU ld names a library's members only at the second -t.
        link.args(self.link_flags);
        link.args(["-Wl,-t,-t", "-o", "nimgrade-linked", "-lm", "-pthread"]);
        child::run_to_end(self.workspace, &link, &self.scratch)
    }

    /// The first file that does not compile and names something that the linker misses.
    fn likeliest_broken<'f>(&self, broken: &[&'f SourceFile], trace: &str) -> Option<&'f SourceFile> {
        let missing =
            trace.lines().filter_map(|line| line.split_once("undefined reference to ")?.1.split(['(', '[']).next());
        let names: Vec<&str> = missing
            .filter_map(|name| name.rsplit([':', ' ']).next())
            .map(|name| name.trim_matches(['`', '\'']))
            .collect();
        let names_one = |file: &&SourceFile| {
            self.syntax.tokens(&file.text).iter().filter_map(SourceToken::word).any(|word| names.contains(&word))
        };
        // Other linkers put it in other words.
        broken.iter().copied().find(|file| names.is_empty() || names_one(file))
    }
}
