//! Sorts a heap of source files into the programs that it holds, in any language.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::tokens::Token;
use super::{Language, Settings, data};
use crate::base::encoding;
use crate::model::source::{DataFile, SourceFile};

/// What one source file shows of its part in a program.
#[derive(Default)]
pub struct Survey {
    /// A program can start here.
    pub starts: bool,
    /// It reads from the keyboard.
    pub reads: bool,
    /// The names by which other files can use it.
    pub defines: BTreeSet<String>,
    pub uses: BTreeSet<String>,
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
        let sources = vec![SourceFile { path: path.into(), text: text.into() }];
        Self {
            language,
            entry: path.into(),
            home: path.into(),
            driver: None,
            sources,
            starts: true,
            reads: true,
            data: Vec::new(),
        }
    }

    /// The strings in the sources that `which` picks.
    pub fn strings(&self, which: impl Fn(&SourceFile) -> bool) -> BTreeSet<&str> {
        let tokens = self.sources.iter().filter(|file| which(file)).flat_map(|file| self.language.tokens(&file.text));
        tokens.filter_map(|token| Token::text(&token)).collect()
    }

    pub fn has(&self, path: &str) -> bool {
        self.sources.iter().any(|file| file.path == path)
    }

    /// With the lab's data, and with what lay beside it at home.
    pub fn furnished(self, settings: &Settings, sources: &[SourceFile], data: &[DataFile]) -> Self {
        Self { data: data::lay_out(&self, &settings.provided, sources, data), ..self }
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        let has_copy = |file: &SourceFile| other.sources.iter().any(|theirs| theirs.is_copy_of(file));
        self.driver == other.driver && self.sources.len() == other.sources.len() && self.sources.iter().all(has_copy)
    }
}

struct Heap<'a> {
    language: &'static dyn Language,
    files: Vec<&'a SourceFile>,
    surveys: Vec<Survey>,
    is_starter: Vec<bool>,
    /// For each name, the files that define it.
    definers: BTreeMap<String, Vec<usize>>,
    /// The names that the lab calls, which are part of every program.
    called: &'a [String],
}

/// Each program once, without those that are only the lab's `starter`.
pub fn find(
    language: &'static dyn Language,
    settings: &Settings,
    files: &[SourceFile],
    starter: &[SourceFile],
) -> Vec<Program> {
    let heap = Heap::new(language, settings, files, starter);
    let provided = settings.provided.iter().filter(|file| language.owns(&file.path));
    let provided = provided.map(|file| SourceFile { path: file.path.clone(), text: encoding::decode(&file.bytes) });
    let provided: Vec<(Survey, String)> = provided.map(|file| (language.survey(&file), file.path)).collect();
    let needed = provided.iter().flat_map(|(survey, _)| survey.uses.iter().cloned()).collect();
    let drivers = provided.into_iter().filter(|(survey, _)| survey.starts);
    // A library may have a `main` for show. A driver uses the student's code, or is the only way to start.
    let drives = |(survey, _): &(Survey, String)| {
        !heap.used_by(survey).is_empty()
            || (survey.uses.contains(&settings.java.class) && heap.surveys.iter().all(|own| !own.starts))
    };
    let found = match drivers.into_iter().find(drives) {
        _ if !settings.wanted.main => heap.libraries(needed),
        Some((survey, path)) => heap.driven_by(&survey, &path),
        None => heap.programs(&settings.java.class),
    };
    let is_starter =
        |program: &Program| program.sources.iter().all(|file| starter.iter().any(|given| given.is_copy_of(file)));
    let mut programs: Vec<Program> = Vec::new();
    for program in found.into_iter().filter(|program| !is_starter(program)) {
        if !programs.iter().any(|known| known.is_copy_of(&program)) {
            programs.push(program);
        }
    }
    programs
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
        let surveys: Vec<Survey> = files.iter().map(|file| language.survey(file)).collect();
        let mut definers = BTreeMap::<String, Vec<usize>>::new();
        for (index, survey) in surveys.iter().enumerate() {
            survey.defines.iter().for_each(|name| definers.entry(name.clone()).or_default().push(index));
        }
        let is_starter = files.iter().map(|file| starter.iter().any(|given| given.is_copy_of(file))).collect();
        Self { language, files, surveys, is_starter, definers, called: &settings.wanted.called }
    }

    fn used_by(&self, survey: &Survey) -> BTreeSet<usize> {
        survey.uses.iter().filter_map(|name| self.definers.get(name)).flatten().copied().collect()
    }

    fn programs(&self, class: &str) -> Vec<Program> {
        let all = || (0..self.files.len()).filter(|index| self.language.compiles(self.files[*index]));
        let mut found: Vec<Vec<usize>> =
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
        let is_worked_on = |members: &Vec<usize>| members.iter().any(|member| !self.is_starter[*member]);
        if !found.iter().any(is_worked_on) {
            let longest =
                all().filter(|index| !self.is_starter[*index]).max_by_key(|index| self.files[*index].text.len());
            found.extend(longest.map(|index| self.closure(index, None)));
        }
        found.iter().map(|members| self.program(members, None)).collect()
    }

    /// The files that define the first of the called names that any does.
    fn homes(&self) -> &[usize] {
        self.called.iter().find_map(|name| self.definers.get(name)).map_or(&[], Vec::as_slice)
    }

    /// A demo or a test is no part of a library, so it cannot keep one from compiling.
    /// `needed` has the names that the lab's own files use.
    fn libraries(&self, needed: BTreeSet<String>) -> Vec<Program> {
        let caller = Survey { uses: needed, ..Survey::default() };
        let named = self.homes();
        let is_worked_on = named.iter().any(|index| !self.is_starter[*index]);
        let entries = (0..self.files.len()).filter(|index| !is_worked_on || named.contains(index));
        entries.map(|index| self.program(&self.closure(index, is_worked_on.then_some(&caller)), None)).collect()
    }

    fn driven_by(&self, driver: &Survey, path: &str) -> Vec<Program> {
        let used = self.used_by(driver);
        // With a misspelt name nothing is used, and the compiler will say so.
        let entries = (0..self.files.len()).filter(|index| used.is_empty() || used.contains(index));
        entries.map(|index| self.program(&self.closure(index, Some(driver)), Some(path))).collect()
    }

    /// `entry` first, and then each file that is needed for a name.
    fn closure(&self, entry: usize, driver: Option<&Survey>) -> Vec<usize> {
        let lab = Survey { uses: self.called.iter().cloned().collect(), ..Survey::default() };
        let (mut members, mut users) = (vec![entry], Vec::new());
        // An untouched starter would only hide the class that the student wrote under another name.
        if self.homes().iter().any(|home| !self.is_starter[*home]) {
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
