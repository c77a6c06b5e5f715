//! Puts a program's files where it found them at home, whichever folder it was started in there.

use std::collections::HashSet;

use super::program::Program;
use crate::model::source::{DataFile, SourceFile};

/// Each run checks its folder, so only this many files that the program does not name come along at first.
pub const MOST_UNNAMED: usize = 60;

/// Of two files with one path, the first counts. `sources` may be imported or included in ways that a survey misses.
pub fn lay_out(
    program: &Program,
    provided: &[DataFile],
    sources: &[SourceFile],
    data: &[DataFile],
    most_unnamed: usize,
) -> Vec<DataFile> {
    let strings = program.strings(|_| true);
    // The same name in any letter case, with the `\\` of Windows or with a path from the student's own disk.
    let spellings = |file: &DataFile| {
        let name = file.name().to_lowercase();
        let paths = strings
            .iter()
            .filter(move |path| path.rsplit(['/', '\\']).next().is_some_and(|last| last.to_lowercase() == name));
        paths.map(|path| path.replace("\\\\", "\\")).filter(|path| is_inside(path)).collect::<Vec<_>>()
    };
    let is_named =
        |file: &DataFile| strings.iter().any(|string| string.to_lowercase().contains(&file.name().to_lowercase()));
    let unused = sources
        .iter()
        .filter(|source| !program.has(&source.path) && program.language.traits().parts == super::Parts::Modules);
    let unused: Vec<DataFile> =
        unused.map(|source| DataFile { path: source.path.clone(), bytes: source.text.clone().into() }).collect();
    let is_replaced = |file: &&DataFile| provided.iter().any(|given| given.name() == file.name());
    let (named, mut unnamed): (Vec<&DataFile>, Vec<&DataFile>) = data.iter().partition(|file| is_named(file));
    // The folders that the program may have been started in, the entry's own first.
    let homes = program.entry.rmatch_indices('/').map(|(slash, _)| &program.entry[..=slash]).chain([""]);
    let homes: Vec<&str> = homes.collect();
    let distance =
        |file: &&DataFile| (homes.iter().position(|home| file.path.starts_with(home)), file.path.matches('/').count());
    unnamed.sort_by_key(distance);
    let mut own: Vec<&DataFile> = named.into_iter().chain(unnamed.into_iter().take(most_unnamed)).collect();
    own.sort_by_key(distance);

    let (mut laid_out, mut taken) = (Vec::new(), HashSet::new());
    let mut place = |path: &str, file: &DataFile| {
        if taken.insert(path.to_owned()) {
            laid_out.push(DataFile { path: path.to_owned(), bytes: file.bytes.clone() });
        }
    };
    for file in provided.iter().filter(|file| !file.path.ends_with(".java") && !file.path.ends_with(".jar")) {
        let copies = data.iter().filter(|copy| copy.name() == file.name()).map(|copy| copy.path.clone());
        let beside_entry = format!("{}{}", homes[0], file.name());
        let paths = [file.path.clone(), file.name().to_owned(), beside_entry].into_iter().chain(copies);
        paths.chain(spellings(file)).for_each(|path| place(&path, file));
    }
    own.retain(|file| !is_replaced(file));
    for home in homes.iter().rev() {
        own.iter().for_each(|file| file.path.strip_prefix(home).into_iter().for_each(|path| place(path, file)));
    }
    own.iter().for_each(|file| spellings(file).iter().for_each(|path| place(path, file)));
    // A resource is found on the class path, from wherever the build copied it.
    own.iter().filter(|file| is_named(file)).for_each(|file| place(file.name(), file));
    unused.iter().filter(|file| !is_replaced(file)).take(most_unnamed).for_each(|file| place(&file.path, file));
    laid_out
}

/// Whether a path that a program spells out stays within the program's folder.
pub fn is_inside(path: &str) -> bool {
    let is_rooted = path.starts_with('/') || (cfg!(windows) && (path.starts_with('\\') || path.contains(':')));
    let separators: &[char] = if cfg!(windows) { &['/', '\\'] } else { &['/'] };
    !is_rooted && !path.contains(char::is_control) && !path.split(separators).any(|part| part == "..")
}
