//! What a C or C++ compiler's warnings and errors mean to a beginner.

use super::survey;
use crate::lang::COMPILER_WARNING;
use crate::lang::diagnostic::Diagnostic;
use crate::model::finding::Finding;

const MOST_NOTES: usize = 3;
const UNSET: &str = "Give the variable a value where you declare it. Until then it holds whatever was in memory.";

/// The warnings that point at a likely fault, by their flags in gcc and clang.
const USEFUL: [(&[&str], &str); 5] = [
    (&["uninitialized]"], UNSET),
    (
        &["-Wformat=]", "-Wformat]"],
        "Each % in the format must fit its argument, and scanf needs & before a number's variable.",
    ),
    (&["-Wreturn-type]"], "Every way through the function must end in a return."),
    (&["-Wreturn-local-addr]", "-Wreturn-stack-address]"], "A local variable is gone once its function returns."),
    (&["-Waddress]", "-Wstring-compare]"], "Compare strings with strcmp, not with ==."),
];

/// Headers and functions that only compilers for Windows have.
const WINDOWS_ONLY: [(&[&str], &str); 3] = [
    (
        &["conio.h", "getch", "_getch", "getche", "clrscr", "kbhit", "_kbhit"],
        "conio.h and its functions exist only on Windows. Remove them, and read with getchar() from stdio.h.",
    ),
    (
        &[
            "scanf_s",
            "gets_s",
            "strncpy_s",
            "strtok_s",
            "localtime_s",
            "ctime_s",
            "getenv_s",
            "printf_s",
            "strcpy_s",
            "strcat_s",
            "fopen_s",
            "sprintf_s",
            "fscanf_s",
            "sscanf_s",
        ],
        "Functions that end in _s, such as scanf_s, are Visual Studio's. Use the standard ones, such as scanf.",
    ),
    (
        &[
            "windows.h",
            "dos.h",
            "process.h",
            "stdafx.h",
            "pch.h",
            "strrev",
            "strupr",
            "strlwr",
            "itoa",
            "stricmp",
            "strcmpi",
            "_stricmp",
            "_strdup",
            "_itoa",
            "_strupr",
            "_strlwr",
            "_strrev",
            "_countof",
            "io.h",
            "direct.h",
            "tchar.h",
            "crtdbg.h",
        ],
        "This exists only on Windows. Use only the standard C library.",
    ),
];

/// Pieces of errors that some mainstream compiler does not give, each with a compiler that takes such code.
const TAKEN_ELSEWHERE: [(&str, &str); 10] = [
    ("variably modified", "clang"),
    ("case label does not reduce to an integer constant", "clang"),
    ("a label can only be part of a statement", "gcc 11"),
    ("label at end of compound statement", "gcc 11"),
    ("format: No such file", "gcc 13"),
    ("print: No such file", "gcc 14"),
    ("bits/stdc++.h", "gcc"),
    ("must return", "Visual Studio"),
    ("extra qualification", "Visual Studio"),
    ("cannot bind non-const lvalue reference", "Visual Studio"),
];

/// Why errors need not be any for the student's own compiler.
pub fn doubt(errors: &[Diagnostic]) -> Option<String> {
    let compiler = |error: &Diagnostic| {
        TAKEN_ELSEWHERE.iter().find(|(piece, _)| error.message.contains(piece)).map(|(_, compiler)| *compiler)
    };
    if errors.iter().any(|error| windows_hint(error).is_none() && compiler(error).is_none()) {
        return None;
    }
    let first = errors.first()?;
    if windows_hint(first).is_some() {
        return Some("It does not compile here, as it uses what only Windows has.".to_owned());
    }
    Some(format!("It does not compile here, but {} takes such code.", compiler(first)?))
}

pub fn notes(output: &str, is_own: impl Fn(&str) -> bool) -> Vec<Finding> {
    let note = |line: &str| {
        let (_, hint) = USEFUL.iter().find(|(flags, _)| flags.iter().any(|flag| line.ends_with(flag)))?;
        let warning = Diagnostic::parse(line.rsplit_once(" [")?.0, ": warning: ")?;
        let place = warning.place.filter(|place| is_own(&place.file))?;
        let message = format!("The compiler warns: {}.", warning.message);
        Some(Finding::note(COMPILER_WARNING, message).with_hint(*hint).at(Some(place)))
    };
    output.lines().filter_map(note).take(MOST_NOTES).collect()
}

/// The hint for an error that the student's own compiler may not give.
pub fn windows_hint(error: &Diagnostic) -> Option<&'static str> {
    let words = error.message.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).map(survey::file_name);
    let words: Vec<String> = words.collect();
    WINDOWS_ONLY
        .iter()
        .find(|(names, _)| words.iter().any(|word| names.contains(&word.as_str())))
        .map(|(_, hint)| *hint)
}
