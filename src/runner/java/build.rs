//! Turns a submission's Java files into classes, and finds the one to run.

use anyhow::Result;

use super::classfile::{ClassFile, FINAL, Member, PROTECTED, PUBLIC, STATIC};
use super::compiler::{Class, Compiled};
use super::restart;
use super::rewrite::{self, Target};
use crate::code::Code;
use crate::finding::Finding;
use crate::intake::SourceFile;
use crate::outline::{self, ClassOutline, Visibility};
use crate::runner::diagnostic::{self, Diagnostic};
use crate::text;

/// From this release on, `main` need not be static or take arguments.
pub const INSTANCE_MAIN_RELEASE: u32 = 25;

pub struct Build {
    pub classes: Vec<Class>,
    pub main: Option<String>,
    /// The method whose results are reported.
    watched: Option<String>,
    pub writes_files: bool,
    /// About files that were left out.
    pub findings: Vec<Finding>,
    pub ignored_files: Vec<String>,
}

pub struct Recipe<'a> {
    pub sources: Vec<&'a SourceFile>,
    /// The class that the lab names.
    pub class: &'a str,
    pub watched: Option<&'a str>,
    pub release: u32,
}

impl Recipe<'_> {
    /// Compiles every file, or failing that only those that the program uses, as `javac Nim.java` would.
    pub fn build(
        &self,
        mut compile: impl FnMut(&[&SourceFile]) -> Result<Compiled>,
    ) -> Result<Result<Build, Vec<Diagnostic>>> {
        let mut tried: Vec<Vec<&SourceFile>> = Vec::new();
        let mut errors = Vec::new();
        for attempt in 0..3 {
            let sources = if attempt == 0 { self.sources.clone() } else { self.used(attempt == 1) };
            if tried.contains(&sources) {
                continue;
            }
            match compile(&sources)? {
                Ok(classes) => {
                    let mut build = self.finish(classes);
                    let left_out =
                        self.sources.iter().filter(|source| !sources.contains(source)).map(|source| &source.path);
                    if attempt == 2 && build.main.is_none() {
                        // The lab's class is sound, but the file that would run it is not.
                        build.findings.push(diagnostic::finding(&errors));
                    } else if attempt > 0 {
                        build.ignored_files = left_out.clone().cloned().collect();
                        let message = format!(
                            "Left out, because the program compiles only without it: {}.",
                            text::list(left_out)
                        );
                        build.findings.push(Finding::note(Code::IgnoredFile, message));
                    }
                    return Ok(Ok(build));
                }
                Err(found) => errors = found,
            }
            tried.push(sources);
        }
        Ok(Err(errors))
    }

    /// The file with the lab's class, a file whose `main` runs it, and all that those mention.
    fn used(&self, with_main: bool) -> Vec<&SourceFile> {
        let mut files = self.sources.clone();
        // Of two copies, the one with the right name and the shorter path is the one meant.
        files.sort_by_key(|file| (file.stem() != self.class, file.path.matches('/').count(), file.path.len()));
        let has_main = |file: &SourceFile| file.words().windows(2).any(|pair| pair == ["void", "main"]);
        let own = files.iter().copied().find(|file| file.declares(self.class));
        let runs = |file: &&SourceFile| {
            has_main(file) && own.is_none_or(|_| file.words().contains(&self.class) && !file.declares(self.class))
        };
        let main = files.iter().copied().find(runs).filter(|_| own.is_none_or(|own| with_main && !has_main(own)));
        let (mut used, mut next): (Vec<&SourceFile>, usize) = (own.into_iter().chain(main).collect(), 0);
        while let Some(&user) = used.get(next) {
            let words = user.words();
            for file in files.iter().filter(|file| words.contains(&file.stem())) {
                if !used.iter().any(|used| used.path == file.path || used.declares(file.stem())) {
                    used.push(file);
                }
            }
            next += 1;
        }
        self.sources.iter().copied().filter(|source| used.is_empty() || used.contains(source)).collect()
    }

    fn finish(&self, classes: Vec<Class>) -> Build {
        let is_main = |class: &ClassFile, method: &Member| {
            let descriptor = class.pool.text(method.descriptor);
            let classic = descriptor == "([Ljava/lang/String;)V";
            let launchable = if self.release >= INSTANCE_MAIN_RELEASE {
                classic || descriptor == "()V"
            } else {
                classic && method.flags & STATIC != 0
            };
            class.pool.text(method.name) == "main" && launchable
        };
        let own = classes.iter().filter(|class| class.source.is_some()).map(|class| &class.file);
        let rank = |class: &&ClassFile| {
            let reads = class
                .pool
                .references()
                .any(|(_, used)| matches!((used.class, used.name), ("java/lang/System", "in" | "console")));
            let plays = class.pool.references().any(|(_, used)| Some(used.name) == self.watched);
            let named = outline::simple_name(&class.name()) == self.class;
            let uses = class
                .pool
                .references()
                .any(|(_, used)| outline::simple_name(&used.class.replace('/', ".")) == self.class);
            let test = class.name().to_lowercase().contains("test");
            (!(named && (reads || plays)), test, !plays, !reads, !named, !uses, class.name())
        };
        let main = own
            .filter(|class| class.methods.iter().any(|method| is_main(class, method)))
            .min_by_key(rank)
            .map(ClassFile::name);
        let touches_files =
            |text: &str| text.starts_with("java/nio/") || text.starts_with("java/io/") && text != "java/io/PrintStream";
        let writes_files = classes.iter().any(|class| class.file.pool.texts().any(touches_files));
        Build {
            classes,
            main,
            watched: self.watched.map(str::to_owned),
            writes_files,
            findings: Vec::new(),
            ignored_files: Vec::new(),
        }
    }
}

impl Build {
    /// Each class's name and bytes.
    pub fn rewritten(&self, target: Target) -> Result<Vec<(String, Vec<u8>)>> {
        let files = self.classes.iter().map(|class| &class.file);
        let restarted = self.main.as_ref().filter(|main| target == Target::Host && restart::is_faithful(main, files));
        let rewrite = |class: &Class| {
            let mut file = match rewrite::rewrite(&class.file, self.watched.as_deref(), target) {
                Err(_) if target == Target::Process || class.source.is_none() => class.file.clone(),
                rewritten => rewritten?,
            };
            if restarted == Some(&file.name()) {
                restart::prepare(&mut file)?;
            }
            Ok((file.name(), file.to_bytes()))
        };
        self.classes.iter().map(rewrite).collect()
    }

    pub fn outline(&self) -> Vec<ClassOutline> {
        let own = self.classes.iter().filter_map(|class| Some((&class.file, class.source.clone()?)));
        let outline = |(class, file): (&ClassFile, String)| {
            let member = |member: &Member| outline::Member {
                name: class.pool.text(member.name).to_owned(),
                descriptor: class.pool.text(member.descriptor).to_owned(),
                is_static: member.flags & STATIC != 0,
                is_final: member.flags & FINAL != 0,
                visibility: match member.flags & (PUBLIC | PROTECTED) {
                    PUBLIC => Visibility::Public,
                    PROTECTED => Visibility::Protected,
                    _ => Visibility::Less,
                },
            };
            ClassOutline {
                name: class.name(),
                parent: class.parent(),
                fields: class.fields.iter().map(member).collect(),
                file,
                methods: class.methods.iter().map(member).collect(),
                mentions: class.pool.references().map(|(_, used)| used.name.to_owned()).collect(),
                is_main: self.main == Some(class.name()),
            }
        };
        own.map(outline).collect()
    }
}
