//! A C or C++ program as a library. The compiler says which of the lab's members it has.

mod library;
mod notation;
mod routines;
mod thunks;
mod types;

pub use self::library::Harness;
use self::thunks::{MEMBERS_FILE, Thunks};
use super::survey;
use crate::base::text;
use crate::lang::Program;
use crate::model::interface::{Form, Interface, Prototype};
use crate::model::library::Fit;
use crate::model::source::SourceFile;

/// The source of the object that has the harness's `main`, and its header.
pub const SOURCES: &[(&str, &str)] =
    &[("harness.c", include_str!("harness.c")), ("harness.h", include_str!("harness.h"))];
/// A function that is declared and not defined then fails only the calls that reach it.
pub const LINK_FLAGS: [&str; 2] = ["-no-pie", "-Wl,--warn-unresolved-symbols"];
const LONGEST_QUOTE: usize = 160;

/// A program with the calls of the members that have compiled so far.
pub struct Fitting<'a> {
    program: &'a Program,
    interface: &'a Interface,
    fits: Vec<Fit>,
}

impl<'a> Fitting<'a> {
    pub fn new(program: &'a Program, interface: &'a Interface) -> Self {
        let defined: Vec<String> =
            program.sources.iter().flat_map(|it| program.language.survey(it).functions).collect();
        // C++ makes some members itself, and a function of the C library must not pass for the student's.
        let must_be_written = |prototype: &Prototype| matches!(prototype.form, Form::OnHandle(_) | Form::Function);
        let fit = |it: &Prototype| {
            if must_be_written(it) && !defined.contains(&it.name) { Fit::Missing } else { Fit::Callable }
        };
        Self { program, interface, fits: interface.prototypes.iter().map(fit).collect() }
    }

    /// The source file that defines most members, so that even what it keeps `static` can be called, and any header
    /// that nothing else includes.
    fn included(&self) -> Vec<&'a str> {
        let (language, sources) = (self.program.language, &self.program.sources);
        let members_in = |file: &&SourceFile| {
            let functions = language.survey(file).functions;
            self.interface.prototypes.iter().filter(|prototype| functions.contains(&prototype.name)).count()
        };
        let home = sources.iter().filter(|file| language.compiles(file) && members_in(file) > 0).max_by_key(members_in);
        let reached = sources.iter().filter(|file| Some(*file) == home || !language.compiles(file));
        let named: Vec<String> = reached.flat_map(|file| language.survey(file).uses).collect();
        let is_loose = |file: &&SourceFile| {
            !language.compiles(file)
                && !named.contains(&survey::file_name(&file.path))
                && (home.is_none() || members_in(file) > 0)
        };
        home.into_iter().chain(sources.iter().filter(is_loose)).map(|file| file.path.as_str()).collect()
    }

    pub fn copy(&self) -> Program {
        let (language, mut copy) = (self.program.language, self.program.clone());
        let thunks = Thunks { interface: self.interface, is_cpp: language.key() == "cpp" };
        let path = format!("nimgrade-calls.{}", language.extension());
        copy.sources.push(SourceFile { path: path.clone(), text: thunks.source(&self.included(), &self.fits) });
        Program { driver: Some(path), ..copy }
    }

    /// Leaves out the members whose calls the compiler refuses. False if there is none.
    pub fn drop_misfits(&mut self, output: &str) -> bool {
        let (lines, before) = (Vec::from_iter(output.lines()), self.fits.clone());
        for (at, line) in lines.iter().enumerate() {
            let is_telling =
                [" error: ", "required from here", "requested here"].iter().any(|sign| line.contains(sign));
            let number = line
                .strip_prefix(MEMBERS_FILE)
                .filter(|_| is_telling)
                .and_then(|rest| rest.split(':').nth(1)?.parse::<usize>().ok());
            let Some(fit) = number.and_then(|number| self.fits.get_mut(number.checked_sub(1)?)) else { continue };
            // Of a template's error, gcc says first where it was needed, and clang last.
            let error = |line: &&str| Some(line.split_once(" error: ")?.1.split(" [-").next()?.to_owned());
            let message = if line.contains("requested here") {
                lines[..at].iter().rev().find_map(error)
            } else {
                lines[at..].iter().find_map(error)
            };
            let message = message.unwrap_or_default();
            let is_absent =
                ["no member named", "was not declared", "undeclared identifier"].iter().any(|it| message.contains(it));
            if *fit == Fit::Callable {
                *fit = if is_absent { Fit::Missing } else { Fit::Misfit(text::shorten(&message, LONGEST_QUOTE)) };
            }
        }
        self.fits != before
    }

    /// Reads the linker's warnings for the members that are only declared.
    pub fn without_undefined(mut self, output: &str) -> Vec<Fit> {
        let mut member: Option<usize> = None;
        for line in output.lines() {
            if let Some((_, function)) = line.split_once(": in function ") {
                member = function
                    .split_once("nimgrade_member_")
                    .and_then(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok());
            } else if let Some(fit) =
                member.filter(|_| line.contains("undefined reference")).and_then(|at| self.fits.get_mut(at))
            {
                *fit = Fit::Missing;
            }
        }
        self.fits
    }
}
