//! Finds the arguments that a solution takes, and the form of the file that it reads.

use anyhow::Result;

use super::form::Shape;
use super::reading;
use super::table::{self, Table};
use super::trial::sounds_like_error;
use super::walk::{Walk, Walker};
use crate::draft::clues::Where;
use crate::draft::toml_text::{list, quoted};
use crate::examiners::SetupTemplate;
use crate::model::input::Input;
use crate::model::source::DataFile;
use crate::model::subject::Invocation;

const MOST_OPTIONS: usize = 8;
const LINES_TO_TYPE: usize = 6;

#[derive(Clone, PartialEq)]
enum Argument {
    Number,
    Word,
    Input,
    Output,
    OneOf(Vec<String>),
}

#[derive(Default)]
pub struct Setups {
    /// `[console.generate]`, and its text without that heading.
    pub template: Option<(SetupTemplate, String)>,
    pub writes: Vec<String>,
    /// Runs that are started wrongly, each with what it is about.
    pub misuses: Vec<(&'static str, Invocation)>,
    pub guesses: Vec<String>,
}

/// How far a run gets. More is better.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Progress {
    survives: bool,
    succeeds: bool,
    branches: usize,
}

pub struct Search<'s, 'w> {
    walker: &'s mut Walker<'w>,
    args: Vec<Argument>,
    input_name: String,
    output_name: String,
    /// The solution itself names the file that it reads.
    names_input: bool,
}

impl Setups {
    pub fn start(&self, constants: &[f64], seed: u64) -> Invocation {
        let start = match &self.template {
            Some((template, _)) => template.fill(constants, seed).whole().invocation(seed),
            None => Invocation::seeded(seed),
        };
        Invocation { absent: self.writes.clone(), ..start }
    }

    /// `sample` is a file that the solution may read. It is taken if the solution does read one.
    pub fn find(walker: &mut Walker<'_>, given: &[DataFile], sample: &mut Option<DataFile>) -> Result<Self> {
        let words = &walker.clues.words;
        let extension = words.iter().find(|word| word.starts_with('.') && is_file_name(&format!("a{word}")));
        let extension = extension.map_or(if words.contains(&",".to_owned()) { ".csv" } else { ".txt" }, String::as_str);
        let (input_name, output_name) = (format!("input{extension}"), format!("output{extension}"));
        let is_given = |name: &&String| given.iter().any(|file| file.path == **name);
        let named = Vec::from_iter(words.iter().filter(|word| is_file_name(word) && !is_given(word)).cloned());

        let mut search = Search { walker, args: Vec::new(), input_name, output_name, names_input: false };
        search.find_arguments()?;
        if !search.args.contains(&Argument::Input) {
            search.find_named_input(&named)?;
        }
        let reads_file = search.names_input || search.args.contains(&Argument::Input);
        let table = reads_file.then(|| table::find(&mut search, sample.take().as_ref())).transpose()?;

        let contents = table.as_ref().map(|table| table.example(0)).unwrap_or_default();
        search.run(&contents)?;
        let mut writes = [named, vec![search.output_name.clone()]].concat();
        writes.retain(|name| *name != search.input_name && search.walker.subject.file(name).is_some());
        let mut setups = Self { writes, misuses: search.misuses(&contents), ..Self::default() };
        if reads_file || !search.args.is_empty() {
            let text = search.template(table.as_ref());
            setups.template = Some((toml::from_str(&text)?, text));
        }
        setups.guesses.extend(table.and_then(|table| table.guess(&search.input_name)));
        Ok(setups)
    }
}

fn is_file_name(word: &str) -> bool {
    let is_plain = |part: &str| part.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    word.split_once('.').is_some_and(|(stem, extension)| {
        let is_extension = (2..=4).contains(&extension.len()) && extension.starts_with(char::is_alphabetic);
        !stem.is_empty() && is_plain(stem) && is_plain(extension) && is_extension
    })
}

impl<'w> Search<'_, 'w> {
    pub fn separators(&self) -> Vec<&'w str> {
        self.walker.clues.separators()
    }

    /// Lines with what the source looks for in a text, and without. `None` if it looks for nothing.
    pub fn lines_of_text(&self) -> Option<Vec<String>> {
        let pieces = self.walker.clues.pieces.iter().filter(|(_, piece)| !self.input_name.ends_with(piece));
        let with_piece =
            |(_, piece): &(Where, String)| [format!("{piece}Ash"), format!("  {piece} Elm"), format!("Oak{piece}Elm")];
        let own = Vec::from_iter(pieces.flat_map(with_piece));
        (!own.is_empty()).then(|| [own, ["Ash", "Birch and Oak", "Ash and Ash", ""].map(str::to_owned).into()].concat())
    }

    pub fn declared_row(&self) -> Option<Shape> {
        reading::row_of_file(self.walker.sketch?)
    }

    pub fn words(&self) -> &'w [String] {
        &self.walker.clues.words
    }

    fn start(&self, contents: &str) -> Invocation {
        let spell = |argument: &Argument| match argument {
            Argument::Number => "3".to_owned(),
            Argument::Word => "tea".to_owned(),
            Argument::Input => self.input_name.clone(),
            Argument::Output => self.output_name.clone(),
            Argument::OneOf(words) => words[0].clone(),
        };
        let reads_file = self.names_input || self.args.contains(&Argument::Input);
        let file = reads_file.then(|| DataFile { path: self.input_name.clone(), bytes: contents.into() });
        let args = self.args.iter().map(spell).collect();
        Invocation { seed: 0, args, files: Vec::from_iter(file), absent: vec![self.output_name.clone()] }
    }

    fn run(&mut self, contents: &str) -> Result<Walk> {
        self.walker
            .walk(&self.start(contents), &[], |walk, _| (walk.typed.len() < LINES_TO_TYPE).then(|| Input::from(1)))
    }

    pub fn progress(&mut self, contents: &str) -> Result<Progress> {
        let walk = self.run(contents)?;
        // A crash on a typed line says nothing of the setup.
        let survives = walk.failure.is_none() || !walk.typed.is_empty();
        let complains = walk.status.is_some_and(|status| status != 0) || sounds_like_error(&walk.turns[0].output);
        Ok(Progress { survives, succeeds: survives && !complains, branches: walk.branches().len() })
    }

    /// All that it prints and writes.
    pub fn results(&mut self, contents: &str) -> Result<(String, Option<Vec<u8>>)> {
        Ok((self.run(contents)?.output_from(0), self.walker.subject.file(&self.output_name)))
    }

    /// With an empty file or with one of numbers, whichever gets further.
    fn progress_with_any_file(&mut self) -> Result<Progress> {
        let (empty, numbers) = (self.progress("")?, self.progress("3\n1\n2\n5\n")?);
        Ok(if numbers > empty { numbers } else { empty })
    }

    fn find_arguments(&mut self) -> Result<()> {
        use Argument::{Input, Number, Output, Word};
        let takes_arguments = self.walker.sketch.is_some_and(|sketch| {
            let mut uses = sketch.sites.iter().flat_map(|site| &site.uses);
            uses.any(|name| ["argv", "argc", "args", "argparse"].contains(&name.as_str()))
        });
        if !takes_arguments {
            return Ok(());
        }
        // Of two that get equally far, the earlier is taken.
        let mut lists = vec![vec![], vec![Word], vec![Number], vec![Input], vec![Word, Word], vec![Number, Number]];
        lists.extend(
            [[Word, Number], [Number, Word], [Input, Output], [Input, Number], [Word, Input], [Number, Input]]
                .map(Vec::from),
        );
        lists.extend([[Number, Number, Number], [Input, Output, Number], [Number, Input, Output]].map(Vec::from));
        let options = Vec::from_iter(self.words().iter().filter(|word| !word.contains(' ')).take(MOST_OPTIONS));
        for option in options.iter().map(|word| Argument::OneOf(vec![(*word).clone()])) {
            let it = || option.clone();
            lists.extend([vec![it(), Input], vec![Input, it()], vec![it(), Word], vec![it(), Number]]);
            lists.extend([vec![Number, it(), Number], vec![it(), Number, Number]]);
        }

        let mut best = (Progress::default(), Vec::new());
        for args in lists {
            self.args = args;
            let progress = self.progress_with_any_file()?;
            if progress > best.0 {
                best = (progress, self.args.clone());
            }
        }
        self.args = best.1;
        self.run("3\n")?;
        if self.walker.subject.file(&self.output_name).is_none() {
            self.args.iter_mut().filter(|it| **it == Output).for_each(|it| *it = Word);
        }
        self.find_options(&options, best.0)
    }

    /// The other words that do as well in the place of the one that was found.
    fn find_options(&mut self, options: &[&String], best: Progress) -> Result<()> {
        let Some(at) = self.args.iter().position(|it| matches!(it, Argument::OneOf(_))) else { return Ok(()) };
        self.args[at] = Argument::Word;
        let (unknown, mut fitting) = (self.run("3\n")?.branches(), Vec::new());
        for option in options {
            self.args[at] = Argument::OneOf(vec![(*option).clone()]);
            if self.progress_with_any_file()?.succeeds >= best.succeeds && self.run("3\n")?.branches() != unknown {
                fitting.push((*option).clone());
            }
        }
        self.args[at] = if fitting.is_empty() { Argument::Word } else { Argument::OneOf(fitting) };
        Ok(())
    }

    fn find_named_input(&mut self, named: &[String]) -> Result<()> {
        let without = self.progress("")?;
        for name in named {
            (self.input_name, self.names_input) = (name.clone(), true);
            if self.progress_with_any_file()? > without {
                return Ok(());
            }
        }
        (self.input_name, self.names_input) = (String::new(), false);
        Ok(())
    }

    fn misuses(&self, contents: &str) -> Vec<(&'static str, Invocation)> {
        let right = self.start(contents);
        let with_args = |args: Vec<String>| Invocation { args, ..right.clone() };
        let mut misuses = Vec::new();
        if !right.args.is_empty() {
            misuses.push(("no arguments", with_args(Vec::new())));
            misuses.push(("too many arguments", with_args([&right.args[..], &["extra".to_owned()]].concat())));
            misuses.push(("wrong arguments", with_args(vec!["maple".to_owned(); right.args.len()])));
        }
        if !right.files.is_empty() {
            misuses.insert(0, ("missing file", Invocation { files: Vec::new(), ..right.clone() }));
        }
        misuses
    }

    fn template(&self, table: Option<&Table>) -> String {
        let mut blanks = Vec::new();
        let mut blank = |name: &str, values: String| {
            let entry = format!("{{ name = \"{name}\", values = {values} }}");
            blanks.extend((!blanks.contains(&entry)).then_some(entry));
            format!("{{{name}}}")
        };
        let args = Vec::from_iter(self.args.iter().map(|argument| match argument {
            Argument::Number => blank("n", list(["1..12"])),
            Argument::Word => blank("word", list(table::WORDS)),
            Argument::Input => self.input_name.clone(),
            Argument::Output => self.output_name.clone(),
            Argument::OneOf(words) => blank("option", list(words)),
        }));
        let mut text = format!("args = {}\n", list(args));
        if let Some(table) = table {
            text += &format!("files = [{{ name = {}, {} }}]\n", quoted(&self.input_name), table.keys());
            blanks.extend(table.blanks());
        }
        text + &format!("values = [\n{}]\n", String::from_iter(blanks.iter().map(|blank| format!("  {blank},\n"))))
    }
}
