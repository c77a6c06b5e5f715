//! Turns a submission's Java files into classes, and finds the one to run.

use anyhow::Result;

use super::classfile::{ClassFile, FINAL, MemberInfo, PRIVATE, PROTECTED, PUBLIC, STATIC};
use super::compiler::{Compiled, CompiledClass};
use super::rewrite::{self, Rewriting};
use super::{hashing, restart};
use crate::lang::Program;
use crate::lang::diagnostic::Diagnostic;
use crate::model::outline::{self, ClassOutline, Visibility};
use crate::model::source::{DataFile, SourceFile};

/// From this release on, `main` need not be static or take arguments.
pub const INSTANCE_MAIN_RELEASE: u32 = 25;

#[derive(Default)]
pub struct Build {
    pub classes: Vec<CompiledClass>,
    pub main: Option<String>,
    /// The method whose results are reported.
    watched: Option<String>,
    pub writes_files: bool,
    /// The compile errors in a file that would only have run the lab's class.
    pub errors: Vec<Diagnostic>,
    pub data: Vec<DataFile>,
    pub sources: Vec<SourceFile>,
}

pub struct Recipe<'a> {
    pub program: &'a Program,
    /// The class that the lab names.
    pub class: &'a str,
    /// Like that class, those that it calls are worth building even without their `main`.
    pub called: &'a [String],
    pub watched: Option<&'a str>,
    pub release: u32,
}

impl Recipe<'_> {
    /// Compiles the program, or failing that the lab's class without the file that runs it.
    pub fn build(
        &self,
        mut compile: impl FnMut(&[&SourceFile]) -> Result<Compiled>,
    ) -> Result<Result<Build, Vec<Diagnostic>>> {
        let mut sources: Vec<&SourceFile> = self.program.sources.iter().collect();
        let errors = match compile(&sources)? {
            Ok(classes) => return Ok(Ok(self.finish(classes))),
            Err(errors) => errors,
        };
        let is_broken = |file: &SourceFile| {
            errors.iter().filter_map(|error| error.place.as_ref()).any(|place| place.file == file.path)
        };
        sources.retain(|file| file.path != self.program.entry && !is_broken(file));
        let mut wanted = self.called.iter().map(String::as_str).chain([self.class]);
        if !wanted.any(|class| sources.iter().any(|file| file.declares(class))) {
            return Ok(Err(errors));
        }
        Ok(match compile(&sources)? {
            Ok(classes) => Ok(Build { errors, main: None, ..self.finish(classes) }),
            Err(_) => Err(errors),
        })
    }

    fn finish(&self, classes: Vec<CompiledClass>) -> Build {
        let is_main = |class: &ClassFile, method: &MemberInfo| {
            let descriptor = class.pool.text(method.descriptor);
            let classic = descriptor == "([Ljava/lang/String;)V";
            let launchable = if self.release >= INSTANCE_MAIN_RELEASE {
                (classic || descriptor == "()V") && (method.flags & STATIC != 0 || !class.is_abstract())
            } else {
                classic && method.flags & STATIC != 0
            };
            class.pool.text(method.name) == "main" && launchable
        };
        let declares_main = |class: &ClassFile| class.methods.iter().any(|method| is_main(class, method));
        let has_main = |class: &ClassFile| class.methods.iter().any(|method| class.pool.text(method.name) == "main");
        let inherits_main = |class: &ClassFile| {
            self.release >= INSTANCE_MAIN_RELEASE
                && !class.is_abstract()
                && above(class, &classes).into_iter().any(has_main)
        };
        let driver = self.program.driver.as_deref().and_then(|path| path.rsplit('/').next()?.strip_suffix(".java"));
        let is_entry = |class: &CompiledClass| match driver {
            Some(driver) => class.source.is_none() && outline::simple_name(&class.file.name()) == driver,
            None => class.source.as_ref() == Some(&self.program.entry),
        };
        let rank = |class: &ClassFile| {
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
        let main = classes
            .iter()
            .filter(|class| is_entry(class) || class.source.is_some())
            .filter(|class| declares_main(&class.file) || inherits_main(&class.file))
            .min_by_key(|class| (!is_entry(class), !declares_main(&class.file), rank(&class.file)))
            .map(|class| class.file.name());
        let writes_files = classes.iter().any(|class| class.file.pool.texts().any(may_write_files));
        Build {
            classes,
            main,
            watched: self.watched.map(str::to_owned),
            writes_files,
            errors: Vec::new(),
            data: self.program.data.clone(),
            sources: self.program.sources.clone(),
        }
    }
}

/// The disk is looked at after each reply of a program that names such a class, which costs more than the reply.
fn may_write_files(class: &str) -> bool {
    const HARMLESS: [&str; 8] = [
        "java/io/BufferedReader",
        "java/io/FileInputStream",
        "java/io/FileNotFoundException",
        "java/io/FileReader",
        "java/io/IOException",
        "java/io/InputStreamReader",
        "java/io/PrintStream",
        "java/nio/charset/StandardCharsets",
    ];
    (class.starts_with("java/io/") || class.starts_with("java/nio/")) && !HARMLESS.contains(&class)
}

/// Those of the program's classes that it extends or implements, directly or not.
fn above<'a>(class: &ClassFile, classes: &'a [CompiledClass]) -> Vec<&'a ClassFile> {
    let (mut names, mut found) = (class.supertypes(), Vec::<&ClassFile>::new());
    while let Some(name) = names.pop() {
        let Some(CompiledClass { file, .. }) = classes.iter().find(|class| class.file.name() == name) else { continue };
        if found.iter().all(|known| known.name() != name) {
            names.extend(file.supertypes());
            found.push(file);
        }
    }
    found
}

impl Build {
    pub fn has_threads(&self) -> bool {
        self.classes.iter().any(|class| rewrite::has_threads(&class.file))
    }

    /// Whether it has a `main`, but none that an older Java starts.
    pub fn has_only_instance_main(&self) -> bool {
        let has_main = |class: &ClassFile| class.methods.iter().any(|method| class.pool.text(method.name) == "main");
        self.main.is_none() && self.errors.is_empty() && self.classes.iter().any(|class| has_main(&class.file))
    }

    /// Whether a JDK that knows `void main()` might start it differently.
    pub fn needs_instance_main(&self) -> bool {
        let is_instance_main = |class: &ClassFile, method: &MemberInfo| {
            class.pool.text(method.name) == "main" && class.pool.text(method.descriptor) == "()V"
        };
        let has_one =
            |class: &CompiledClass| class.file.methods.iter().any(|method| is_instance_main(&class.file, method));
        let is_private_main = |class: &ClassFile, method: &MemberInfo| {
            class.pool.text(method.name) == "main" && method.flags & PRIVATE != 0
        };
        let hides_one = |class: &CompiledClass| {
            has_one(class) && class.file.methods.iter().any(|method| is_private_main(&class.file, method))
        };
        self.main.is_none() || self.classes.iter().any(hides_one)
    }

    /// Whether the host's seed decides all that the program does.
    pub fn is_seeded(&self) -> bool {
        let own: Vec<&ClassFile> =
            self.classes.iter().filter(|class| class.source.is_some()).map(|class| &class.file).collect();
        !own.iter().any(|class| rewrite::escapes_seed(class)) && !hashing::may_vary(&own)
    }

    /// Each class's name and bytes.
    pub fn rewritten(&self, target: Rewriting) -> Result<Vec<(String, Vec<u8>)>> {
        let uses_dates = self.classes.iter().any(|class| rewrite::uses_dates(&class.file));
        let rewrite =
            |class: &CompiledClass| match rewrite::rewrite(&class.file, self.watched.as_deref(), target, uses_dates) {
                Err(_) if target == Rewriting::Process || class.source.is_none() => Ok(class.file.clone()),
                rewritten => rewritten,
            };
        let mut files = self.classes.iter().map(rewrite).collect::<Result<Vec<_>>>()?;
        if target == Rewriting::Host && files.iter().all(rewrite::fits_quick_scanner) {
            files.iter_mut().for_each(rewrite::use_quick_scanner);
        }
        if let Some(main) = self.main.as_ref().filter(|_| target == Rewriting::Host) {
            let mut restarted = files.clone();
            // A method with no room for guards only costs each run a new loader.
            if restart::prepare(main, &mut restarted).is_ok() {
                files = restarted;
            }
        }
        Ok(files.iter().map(|file| (file.name(), file.to_bytes())).collect())
    }

    pub fn outline(&self) -> Vec<ClassOutline> {
        // A driver's lines are not the student's, but it is what runs.
        self.outline_with(|class| self.main == Some(class.name()))
    }

    /// The student's classes, and then those of the lab's own that are `wanted`.
    pub fn outline_with(&self, wanted: impl Fn(&ClassFile) -> bool) -> Vec<ClassOutline> {
        let own = self.classes.iter().filter_map(|class| Some((&class.file, class.source.clone()?)));
        let outline = |(class, file): (&ClassFile, String)| {
            let member = |member: &MemberInfo| {
                let mut parameters = type_names(class.pool.text(member.descriptor));
                outline::MemberOutline {
                    name: class.pool.text(member.name).to_owned(),
                    type_name: parameters.pop().unwrap_or_default(),
                    parameters,
                    is_static: member.flags & STATIC != 0,
                    is_final: member.flags & FINAL != 0,
                    is_inherited: false,
                    visibility: match member.flags & (PUBLIC | PROTECTED | PRIVATE) {
                        PUBLIC => Visibility::Public,
                        PROTECTED => Visibility::Protected,
                        PRIVATE => Visibility::Private,
                        _ => Visibility::Package,
                    },
                }
            };
            let own = class.methods.iter().map(member);
            let (constructors, methods) = own.partition(|method| method.name == "<init>");
            let lineage = [class].into_iter().chain(above(class, &self.classes));
            ClassOutline {
                name: class.name(),
                parent: class.parent(),
                ancestors: lineage.flat_map(ClassFile::supertypes).collect(),
                is_abstract: class.is_abstract(),
                fields: class.fields.iter().map(member).collect(),
                file,
                methods,
                constructors,
                mentions: class.pool.references().map(|(_, used)| used.name.to_owned()).collect(),
                is_main: self.main == Some(class.name()),
            }
        };
        let provided = self.classes.iter().filter(|class| class.source.is_none() && wanted(&class.file));
        own.chain(provided.map(|class| (&class.file, String::new()))).map(outline).collect()
    }
}

/// The types in a descriptor as source code spells them. A method's result comes last.
fn type_names(descriptor: &str) -> Vec<String> {
    let (mut names, mut dimensions, mut letters) = (Vec::new(), 0, descriptor.chars());
    while let Some(letter) = letters.next() {
        let name = match letter {
            '(' | ')' => continue,
            '[' => {
                dimensions += 1;
                continue;
            }
            'L' => &letters.by_ref().take_while(|c| *c != ';').collect::<String>().replace('/', "."),
            'B' => "byte",
            'C' => "char",
            'D' => "double",
            'F' => "float",
            'I' => "int",
            'J' => "long",
            'S' => "short",
            'Z' => "boolean",
            _ => "void",
        };
        names.push(format!("{name}{}", "[]".repeat(std::mem::take(&mut dimensions))));
    }
    names
}
