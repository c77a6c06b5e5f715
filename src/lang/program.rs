//! Sorts a heap of source files into the programs that it holds, in any language.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::syntax::tokens::SourceToken;
use super::syntax::tree;
use super::{Language, Parts, Settings, data};
use crate::base::encoding;
use crate::model::source::{DataFile, SourceFile};

/// What one source file shows of its part in a program.
#[derive(Default)]
pub struct FileSurvey {
    /// A program can start here.
    pub starts: bool,
    /// It reads from the keyboard.
    pub reads: bool,
    /// The names by which other files can use it.
    pub defines: BTreeSet<String>,
    pub uses: BTreeSet<String>,
    /// Where a linker joins the files: the functions that it defines, and the other words in it.
    pub functions: BTreeSet<String>,
    pub mentions: BTreeSet<String>,
}

#[derive(Clone)]
pub struct Program {
    pub language: &'static dyn Language,
    /// The student's file that it starts in, or that the driver starts with.
    pub entry: String,
    /// The student's file that holds what the lab calls. It is the entry, unless the lab runs a `main` too.
    pub home: String,
    /// The lab's own file that starts it, if there is one.
    pub driver: Option<String>,
    /// The entry, and all of the student's files that it uses.
    pub sources: Vec<SourceFile>,
    /// False if it has no `main`.
    pub starts: bool,
    pub reads: bool,
    /// What each run finds in its folder. Empty until it is [`furnished`](Self::furnished).
    pub data: Vec<DataFile>,
}

impl Program {
    #[cfg(test)]
    pub fn of_text(path: &str, text: &str) -> Self {
        let language = super::of_file(path).expect("the path has a language's extension");
        Self::of_sources(language, vec![SourceFile { path: path.into(), text: text.into() }])
    }

    /// Only for reading, since it is not known where it starts.
    pub fn of_sources(language: &'static dyn Language, sources: Vec<SourceFile>) -> Self {
        let entry = sources.first().map(|file| file.path.clone()).unwrap_or_default();
        Self {
            language,
            home: entry.clone(),
            entry,
            driver: None,
            sources,
            starts: true,
            reads: true,
            data: Vec::new(),
        }
    }

    /// The strings in the sources that `which` picks.
    pub fn strings(&self, which: impl Fn(&SourceFile) -> bool) -> BTreeSet<&str> {
        let tokens =
            self.sources.iter().filter(|file| which(file)).flat_map(|file| self.language.syntax().tokens(&file.text));
        tokens.filter_map(|token| SourceToken::text(&token)).collect()
    }

    /// Its sources with its home first, and then its data.
    pub fn files(&self) -> Vec<DataFile> {
        let mut files: Vec<DataFile> = self.sources.iter().map(SourceFile::as_data).collect();
        files.sort_by_key(|file| file.path != self.home);
        [files, self.data.clone()].concat()
    }

    pub fn has(&self, path: &str) -> bool {
        self.sources.iter().any(|file| file.path == path)
    }

    /// With the lab's data, and with what lay beside it at home.
    pub fn furnished(self, settings: &Settings, sources: &[SourceFile], data: &[DataFile]) -> Self {
        Self { data: data::lay_out(&self, &settings.provided, sources, data, data::MOST_UNNAMED), ..self }
    }

    /// What else a furnished program that fails may be at home: one with all of its files, or without its demo code
    /// or its notes on standard error.
    pub fn other_readings(&self, settings: &Settings, sources: &[SourceFile], data: &[DataFile]) -> Vec<Self> {
        let mut readings = Vec::new();
        let all = data::lay_out(self, &settings.provided, sources, data, usize::MAX);
        if all.len() > self.data.len() {
            readings.push(Self { data: all, ..self.clone() });
        }
        readings.extend(self.language.without_notes(self).filter(|_| settings.wanted.main));
        if self.driver.is_some() || !settings.wanted.called.is_empty() {
            let is_run = |file: &SourceFile| self.driver.is_none() && settings.wanted.main && file.path == self.entry;
            for mut reading in self.language.without_demos(self) {
                for (new, old) in reading.sources.iter_mut().zip(&self.sources).filter(|(_, old)| is_run(old)) {
                    new.clone_from(old);
                }
                if reading.sources != self.sources {
                    readings.push(reading);
                }
            }
        }
        readings
    }

    /// With a text in place of each piece of code that is spelt so. `None` if there is none.
    pub(super) fn replacing(&self, pieces: &[(&str, &str)]) -> Option<Self> {
        let mut copy = self.clone();
        for file in &mut copy.sources {
            let Some(tree) = self.language.syntax().parse(&file.text) else { continue };
            let mut found = BTreeMap::new();
            for node in tree::nodes(&tree).into_iter().filter(|node| !node.kind().contains("string")) {
                let piece = pieces.iter().find(|(old, _)| *old == &file.text[node.byte_range()]);
                found.extend(piece.map(|(_, new)| (node.start_byte(), (node.end_byte(), *new))));
            }
            for (start, (end, new)) in found.into_iter().rev() {
                file.text.replace_range(start..end, new);
            }
        }
        (copy.sources != self.sources).then_some(copy)
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        let has_copy = |file: &SourceFile| other.sources.iter().any(|theirs| theirs.is_copy_of(file));
        self.driver == other.driver && self.sources.len() == other.sources.len() && self.sources.iter().all(has_copy)
    }
}

struct Heap<'a> {
    language: &'static dyn Language,
    files: Vec<&'a SourceFile>,
    surveys: Vec<FileSurvey>,
    is_starter: Vec<bool>,
    /// For each name, the files that define it.
    definers: BTreeMap<String, Vec<usize>>,
    /// The names that the lab calls, which are part of every program.
    called: &'a [String],
    /// What the lab's driver may call, once it is known to have one.
    driven: BTreeSet<String>,
}

/// A program's files as far as its source tells, and the others from which a linker may take more, the likeliest first.
pub struct Linkage<'a> {
    pub own: Vec<&'a SourceFile>,
    pub spare: Vec<&'a SourceFile>,
}

/// The places of a program's files in the heap, its entry first.
type Members = Vec<usize>;

/// Each program once, without those that are only the lab's `starter`. `link` is [`Toolchain::link`](super::Toolchain::link).
pub fn find<'a>(
    language: &'static dyn Language,
    settings: &'a Settings,
    files: &'a [SourceFile],
    starter: &[SourceFile],
    link: impl FnOnce(&Program, &[Linkage<'a>]) -> Result<Vec<Vec<&'a SourceFile>>>,
) -> Result<Vec<Program>> {
    let mut heap = Heap::new(language, settings, files, starter);
    let provided = settings.provided.iter().filter(|file| language.owns(&file.path));
    let provided = provided.map(|file| SourceFile { path: file.path.clone(), text: encoding::decode(&file.bytes) });
    let provided: Vec<(FileSurvey, String)> = provided.map(|file| (language.survey(&file), file.path)).collect();
    let driver =
        provided.iter().find(|(survey, _)| settings.wanted.main && heap.is_driver(survey, &settings.java.class));

    if let Some((survey, _)) = driver {
        heap.driven.clone_from(&survey.mentions);
    }

    let mut found = match driver {
        Some((survey, _)) => heap.driven_by(survey),
        None if settings.wanted.main => heap.programs(&settings.java.class),
        None => heap.libraries(provided.iter().flat_map(|(survey, _)| survey.uses.iter().cloned()).collect()),
    };
    if !settings.wanted.main {
        found.iter_mut().for_each(|members| heap.add_helpers(members));
    }
    let driver = driver.map(|(_, path)| path.as_str());
    heap.link(&mut found, driver, link)?;

    let mut programs: Vec<Program> = Vec::new();
    for members in found.iter().filter(|members| heap.is_worked_on(members)) {
        let program = heap.program(members, driver);
        if !programs.iter().any(|known| known.is_copy_of(&program)) {
            programs.push(program);
        }
    }
    Ok(programs)
}

impl<'a> Heap<'a> {
    fn new(
        language: &'static dyn Language,
        settings: &'a Settings,
        files: &'a [SourceFile],
        starter: &[SourceFile],
    ) -> Self {
        let is_own = |file: &&SourceFile| language.owns(&file.path) && !settings.provides(file);
        let mut files: Vec<&SourceFile> = files.iter().filter(is_own).collect();
        // Of two copies, the one nearer the top is named.
        files.sort_by_key(|file| (file.path.matches('/').count(), file.path.len()));
        let surveys: Vec<FileSurvey> = files.iter().map(|file| language.survey(file)).collect();
        let mut definers = BTreeMap::<String, Vec<usize>>::new();
        for (index, survey) in surveys.iter().enumerate() {
            survey.defines.iter().for_each(|name| definers.entry(name.clone()).or_default().push(index));
        }
        let is_starter = files.iter().map(|file| starter.iter().any(|given| given.is_copy_of(file))).collect();
        Self {
            language,
            files,
            surveys,
            is_starter,
            definers,
            called: &settings.wanted.called,
            driven: BTreeSet::new(),
        }
    }

    fn used_by(&self, survey: &FileSurvey) -> BTreeSet<usize> {
        survey.uses.iter().filter_map(|name| self.definers.get(name)).flatten().copied().collect()
    }

    fn is_worked_on(&self, members: &[usize]) -> bool {
        members.iter().any(|member| !self.is_starter[*member])
    }

    /// The files that only a linker can place: no other file needs to name them, and any `main` gives way to the driver's.
    fn spare(&self) -> Vec<usize> {
        if self.language.traits().parts != Parts::Objects {
            return Vec::new();
        }
        let is_part = |survey: &FileSurvey| !survey.starts || !survey.functions.is_disjoint(&self.driven);
        (0..self.files.len())
            .filter(|at| self.language.compiles(self.files[*at]) && is_part(&self.surveys[*at]))
            .collect()
    }

    /// A library may have a `main` for show. A driver uses the student's code, or is the only way to start.
    fn is_driver(&self, provided: &FileSurvey, class: &str) -> bool {
        let is_only_start = provided.uses.contains(class) && self.surveys.iter().all(|own| !own.starts);
        let calls_own = self.surveys.iter().any(|own| !own.functions.is_disjoint(&provided.mentions));
        provided.starts
            && (!self.used_by(provided).is_empty() || !self.spare().is_empty() || calls_own || is_only_start)
    }

    fn programs(&self, class: &str) -> Vec<Members> {
        let all = || (0..self.files.len()).filter(|index| self.language.compiles(self.files[*index]));
        let mut found: Vec<Members> =
            all().filter(|index| self.surveys[*index].starts).map(|index| self.closure(index, None)).collect();
        // Work without a `main` may still be the work that was asked for.
        let named = all().filter(|index| self.surveys[*index].defines.contains(class));
        for (index, is_named) in named.map(|index| (index, true)).chain(all().map(|index| (index, false))) {
            if !found.iter().any(|members| members.contains(&index)) {
                let members = self.closure(index, None);
                if is_named || members.iter().any(|member| self.surveys[*member].reads) {
                    found.push(members);
                }
            }
        }
        if !found.iter().any(|members| self.is_worked_on(members)) {
            let longest =
                all().filter(|index| !self.is_starter[*index]).max_by_key(|index| self.files[*index].text.len());
            found.extend(longest.map(|index| self.closure(index, None)));
        }
        found
    }

    /// Adds to each program that starts what the linker takes for it.
    fn link(
        &self,
        found: &mut Vec<Members>,
        driver: Option<&str>,
        link: impl FnOnce(&Program, &[Linkage<'a>]) -> Result<Vec<Vec<&'a SourceFile>>>,
    ) -> Result<()> {
        let spare = self.spare();
        let starts = |members: &Members| driver.is_some() || self.surveys[members[0]].starts;
        let mut open: Vec<&mut Members> =
            found.iter_mut().filter(|it| starts(it) && spare.iter().any(|at| !it.contains(at))).collect();
        if open.is_empty() {
            return Ok(());
        }

        let linkages: Vec<Linkage<'a>> = open.iter().map(|members| self.linkage(members, &spare)).collect();
        let everything = self.program(&Vec::from_iter(0..self.files.len()), driver);
        for (members, needed) in open.iter_mut().zip(link(&everything, &linkages)?) {
            for at in (0..self.files.len()).filter(|at| needed.contains(&self.files[*at])) {
                let added: Members = self.closure(at, None).into_iter().filter(|new| !members.contains(new)).collect();
                members.extend(added);
            }
        }

        // A file of another program is none by itself, and under a driver one that nothing needs adds nothing.
        let all = found.clone();
        let holds =
            |outer: &Members, inner: &Members| outer.len() > inner.len() && inner.iter().all(|at| outer.contains(at));
        found.retain(|members| match driver {
            Some(_) => !all
                .iter()
                .any(|other| holds(members, other) && !other.contains(&members[0]) && self.spare().contains(&other[0])),
            None => starts(members) || !all.iter().any(|other| holds(other, members)),
        });
        Ok(())
    }

    fn linkage(&self, members: &[usize], spare: &[usize]) -> Linkage<'a> {
        let mut spare: Vec<usize> = spare.iter().copied().filter(|at| !members.contains(at)).collect();
        spare
            .sort_by_key(|at| (self.is_starter[*at], Reverse(shared_folders(self.files[*at], self.files[members[0]]))));
        let files = |places: &[usize]| places.iter().map(|at| self.files[*at]).collect();
        Linkage { own: files(members), spare: files(&spare) }
    }

    /// The files that define the first of the called names that any does.
    fn homes(&self) -> &[usize] {
        self.called.iter().find_map(|name| self.definers.get(name)).map_or(&[], Vec::as_slice)
    }

    /// A demo or a test is no part of a library, so it cannot keep one from compiling.
    /// `needed` has the names that the lab's own files use.
    fn libraries(&self, needed: BTreeSet<String>) -> Vec<Members> {
        let caller = FileSurvey { uses: needed, ..FileSurvey::default() };
        if !self.is_worked_on(self.homes()) {
            return (0..self.files.len()).map(|index| self.closure(index, None)).collect();
        }
        self.homes().iter().map(|home| self.closure(*home, Some(&caller))).collect()
    }

    /// The files that define the functions which a library mentions. With no `main`, the linker cannot be asked.
    fn add_helpers(&self, members: &mut Members) {
        let is_needed = |members: &Members, helper: usize| {
            let own = || members.iter().map(|member| &self.surveys[*member]);
            let is_open = |name: &String| {
                own().any(|it| it.mentions.contains(name)) && own().all(|it| !it.functions.contains(name))
            };
            !self.surveys[helper].starts && self.surveys[helper].functions.iter().any(is_open)
        };
        while let Some(helper) = (0..self.files.len()).find(|helper| is_needed(members, *helper)) {
            let added: Members = self.closure(helper, None).into_iter().filter(|new| !members.contains(new)).collect();
            members.extend(added);
        }
    }

    fn driven_by(&self, driver: &FileSurvey) -> Vec<Members> {
        let mut entries = self.spare();
        if entries.is_empty() {
            entries.extend(self.used_by(driver));
        }
        // With a misspelt name nothing is used, and the compiler will say so.
        if entries.is_empty() {
            entries.extend(0..self.files.len());
        }
        entries.into_iter().map(|entry| self.closure(entry, Some(driver))).collect()
    }

    /// `entry` first, and then each file that is needed for a name.
    fn closure(&self, entry: usize, driver: Option<&FileSurvey>) -> Vec<usize> {
        let lab = FileSurvey { uses: self.called.iter().cloned().collect(), ..FileSurvey::default() };
        let (mut members, mut users) = (vec![entry], Vec::new());
        // An untouched starter would only hide the class that the student wrote under another name.
        if self.is_worked_on(self.homes()) {
            users.push((entry, &lab));
        }
        users.push((entry, &self.surveys[entry]));
        users.extend(driver.map(|driver| (entry, driver)));
        while let Some((user, survey)) = users.pop() {
            for (name, definers) in survey.uses.iter().filter_map(|name| self.definers.get_key_value(name)) {
                if definers.iter().any(|definer| members.contains(definer)) {
                    continue;
                }
                let likeliest = definers.iter().copied().min_by_key(|definer| {
                    let file = self.files[*definer];
                    let nearness = shared_folders(file, self.files[user]);
                    (self.is_starter[*definer], Reverse(nearness), file.stem() != name, *definer)
                });
                members.extend(likeliest);
                users.extend(likeliest.map(|definer| (definer, &self.surveys[definer])));
            }
        }
        members
    }

    fn program(&self, members: &[usize], driver: Option<&str>) -> Program {
        let mut sources: Vec<SourceFile> = members.iter().map(|member| self.files[*member].clone()).collect();
        sources.sort_by(|a, b| a.path.cmp(&b.path));
        let home = members.iter().find(|member| self.homes().contains(member)).unwrap_or(&members[0]);
        Program {
            language: self.language,
            home: self.files[*home].path.clone(),
            entry: self.files[members[0]].path.clone(),
            driver: driver.map(str::to_owned),
            sources,
            starts: driver.is_some() || self.surveys[members[0]].starts,
            reads: members.iter().any(|member| self.surveys[*member].reads),
            data: Vec::new(),
        }
    }
}

/// How many folders two files share, and whether that is all of them.
fn shared_folders(a: &SourceFile, b: &SourceFile) -> (usize, bool) {
    let [ours, theirs] = [a, b].map(|file| file.folder().split_terminator('/'));
    (ours.zip(theirs).take_while(|(ours, theirs)| ours == theirs).count(), a.folder() == b.folder())
}
