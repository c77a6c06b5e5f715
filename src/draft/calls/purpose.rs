//! Whether a solution's `main` is the task, or only a demonstration of it.

use anyhow::Result;

use super::members::{self, Member, Offer, Role};
use crate::grade::Grader;
use crate::judge::{Flavour, ReferenceSource};
use crate::lang::Program;
use crate::lang::syntax::tokens::SourceToken;
use crate::model::source::SourceFile;
use crate::model::subject::{Invocation, Stop};

const OPENERS: [&str; 4] = ["open", "File", "Files", "FileReader"];

/// A `main` that is given nothing, beside members that can be called, is no more than a demonstration.
/// `files` are all of the solution's, since an empty `main` uses none of them.
pub fn only_shows_its_members(grader: &Grader<'_>, program: &Program, files: &[SourceFile]) -> Result<bool> {
    let language = program.language;
    if language.is_native() {
        return Ok(false);
    }
    let members = Offer::of(language, &members::files_of(program, files)).members;
    let count = |names: &[&str], texts: &[&str]| {
        let tokens = texts.iter().flat_map(|text| language.syntax().tokens(text));
        tokens.filter(|token| matches!(token, SourceToken::Word(word) if names.contains(word))).count()
    };
    let whole = Vec::from_iter(program.sources.iter().map(|file| file.text.as_str()));
    let functions = members.iter().filter(|it| !it.parameters.is_empty() || it.gives_value);
    let functions = Vec::from_iter(functions.map(|it| it.source.as_str()));

    // Java's `main` names its arguments whether it uses them or not.
    let has_arguments = count(&["argv", "args"], &whole) > usize::from(language.has_classes());
    // Python says outright which part is only for trying the rest.
    let has_guard = whole.iter().any(|text| text.contains("__name__ =="));
    let has_own_files = count(&OPENERS, &whole) > if has_guard { count(&OPENERS, &functions) } else { 0 };
    let can_be_tried = |member: &Member| !member.parameters.is_empty() || member.role == Role::Method;
    let has_members = members.iter().any(can_be_tried) || (has_guard && !functions.is_empty());
    if !has_members || has_arguments || has_own_files {
        return Ok(false);
    }

    // A starter's `main` often makes a Scanner that it never uses.
    Ok(!program.reads || grader.open(Flavour::Program)?.start(&Invocation::default())?.stop != Stop::Waiting)
}
