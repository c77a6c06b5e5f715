//! From addresses in a program to its student's lines.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use crate::lang::{Program, command};
use crate::model::source::Place;
use crate::sandbox::child::{self, Launch};
use crate::sandbox::{Scratch, Workspace};

const FILE: &str = "program";

pub struct Lines<'a> {
    workspace: &'a Workspace,
    look_up: Launch,
    /// A folder of its own, since the program can write to the one that it runs in.
    scratch: Scratch,
    paths: Vec<String>,
    known: BTreeMap<String, Option<Place>>,
}

impl<'a> Lines<'a> {
    /// The executable has line numbers and fixed addresses.
    pub fn of(workspace: &'a Workspace, program: &Program, executable: &[u8]) -> Result<Self> {
        let mut look_up = command::installed(which::which("addr2line").context("`addr2line` was not found on PATH")?)?;
        look_up.args(["-e", FILE]);
        let scratch = workspace.scratch()?;
        scratch.write(FILE, executable)?;
        let paths = program.sources.iter().map(|file| file.path.clone()).collect();
        Ok(Self { workspace, look_up, scratch, paths, known: BTreeMap::new() })
    }

    /// The first that is in the student's own code.
    pub fn first(&mut self, addresses: &[&str]) -> Option<Place> {
        let is_address = |text: &&str| text.strip_prefix("0x").is_some_and(|hex| u32::from_str_radix(hex, 16).is_ok());
        let new: Vec<&str> =
            addresses.iter().copied().filter(is_address).filter(|it| !self.known.contains_key(*it)).collect();
        if !new.is_empty() {
            let mut look_up = self.look_up.clone();
            look_up.args(&new);
            let (_, output) = child::run_to_end(self.workspace, &look_up, &self.scratch).ok()?;
            let lines = output.lines().filter(|line| !line.contains("addr2line: "));
            let places: Vec<Option<Place>> = lines.map(|line| self.own_place(line)).collect();
            self.known.extend(new.into_iter().map(str::to_owned).zip(places));
        }
        addresses.iter().find_map(|address| self.known.get(*address)?.clone())
    }

    /// Reads addr2line's `/folder/./main.c:12 (discriminator 1)`.
    fn own_place(&self, line: &str) -> Option<Place> {
        let (path, number) = line.rsplit_once(':').filter(|(path, _)| !path.contains("/include/c++/"))?;
        let file = self.paths.iter().find(|own| path.ends_with(&format!("/{own}")))?;
        Some(Place {
            file: file.clone(),
            line: number.split(' ').next()?.trim().parse().ok().filter(|line| *line > 0)?,
        })
    }
}
