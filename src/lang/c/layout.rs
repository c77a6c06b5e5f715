//! Lays a program's files out for the compiler.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{PROBES, survey};
use crate::base::encoding;
use crate::lang::{self, Language, Program, Settings};
use crate::model::source::{DataFile, SourceFile};
use crate::sandbox::Scratch;

/// Writes the program's files, and gives the arguments that name them to the compiler.
pub fn lay_out(scratch: &Scratch, settings: &Settings, program: &Program) -> Result<Vec<String>> {
    let files = [program.sources.clone(), provided(settings, program)].concat();
    let mut arguments = write_out(scratch, program, &files)?;
    if program.has(PROBES.probe_file) {
        // The copy is never graded, so no warning may fail it.
        arguments.extend(["-w".to_owned(), "-include".to_owned(), format!("./{}", PROBES.probe_file)]);
    }
    // With `./`, a file's name cannot be taken for an option.
    arguments.extend(compiled(program.language, &files).iter().map(|path| format!("./{path}")));
    Ok(arguments)
}

/// The lab's own files, without any `main` but the driver's.
pub fn provided(settings: &Settings, program: &Program) -> Vec<SourceFile> {
    let own = settings.provided.iter().filter(|file| program.language.owns(&file.path));
    let own = own.map(|file| SourceFile { path: file.path.clone(), text: encoding::decode(&file.bytes) });
    own.filter(|file| program.driver.as_ref() == Some(&file.path) || !program.language.survey(file).starts).collect()
}

/// Each path after an `#include`, with the file that it means.
fn included<'a>(language: &'static dyn Language, files: &'a [SourceFile]) -> Vec<(String, &'a SourceFile)> {
    let paths = files.iter().flat_map(|file| survey::includes(&language.syntax().tokens(&file.text)));
    let meant = |path: &str| files.iter().find(|file| file.name().to_lowercase() == survey::file_name(path));
    paths.filter_map(|path| meant(&path).map(|file| (path, file))).collect()
}

/// The paths of the files that the compiler is given.
pub fn compiled(language: &'static dyn Language, files: &[SourceFile]) -> Vec<String> {
    let included = included(language, files);
    let is_compiled = |file: &&SourceFile| language.compiles(file) && included.iter().all(|(_, other)| other != file);
    files.iter().filter(is_compiled).map(|file| file.path.clone()).collect()
}

/// Gives the options with which the compiler finds the headers.
pub fn write_out(scratch: &Scratch, program: &Program, files: &[SourceFile]) -> Result<Vec<String>> {
    for file in files {
        let is_beside_driver = program.driver.as_ref().is_some_and(|driver| *driver != file.path);
        let gives_way = is_beside_driver && program.language.survey(file).starts;
        let text = if gives_way { without_main(program.language, file, files) } else { file.text.clone() };
        scratch.write(&file.path, text.as_bytes())?;
    }
    // A header may be spelt in another letter case, or by a path that was right before the files were moved.
    for (path, file) in included(program.language, files) {
        if lang::is_inside(&path) && !file.path.ends_with(&path) {
            let bytes = format!("#include \"{}\"\n", scratch.path().join(&file.path).display()).into();
            scratch.furnish(&[DataFile { path, bytes }])?;
        }
    }
    // So may one of the system's, on Windows and macOS.
    let is_own = |path: &str| files.iter().any(|file| file.name().to_lowercase() == survey::file_name(path));
    for path in files.iter().flat_map(|file| survey::includes(&program.language.syntax().tokens(&file.text))) {
        let plain = path.to_lowercase().replace('\\', "/");
        if plain != path && lang::is_inside(&path) && cfg!(target_os = "linux") && !is_own(&path) {
            scratch.furnish(&[DataFile { path, bytes: format!("#include <{plain}>\n").into() }])?;
        }
    }
    scratch.furnish(&program.data)?;

    // After the system's, so that a student's `time.h` hides nothing.
    let folders: BTreeSet<&str> = files.iter().map(SourceFile::folder).chain([""]).collect();
    Ok(folders.into_iter().flat_map(|folder| [format!("-iquote./{folder}"), format!("-idirafter./{folder}")]).collect())
}

/// The file's text, with a `main` that gives way to the driver's. Every line keeps its number.
fn without_main(language: &'static dyn Language, file: &SourceFile, files: &[SourceFile]) -> String {
    let text = &file.text;
    if compiled(language, files).contains(&file.path) {
        format!("#pragma weak main\n#line 1\n{text}")
    } else {
        format!("#define main nimgrade_own_main\n#line 1\n{text}\n#undef main\n")
    }
}
