//! Puts the report of AddressSanitizer or UndefinedBehaviorSanitizer into a beginner's words.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::model::code;
use crate::model::finding::Finding;
use crate::model::source::Place;

const IN_RANGE: &str =
    "An array of n items has the indexes 0 to n - 1, and a string needs one more byte for its final '\\0'.";
const SET_IT: &str =
    "Give each variable a value where you declare it. A block from malloc holds rubbish until you fill it.";
const ONE_OWNER: &str = "Once a block is freed, no pointer to it may be used. In C++, a class that owns a block needs its own copy constructor and assignment.";
const POINT_IT: &str =
    "Check where the pointer is set, and test it for NULL first. scanf needs & before a number's variable.";
const WIDEN_IT: &str = "Use a wider type, such as long long, or an unsigned one where the value may wrap round.";

/// What memory that was never set holds in a sanitised build, as gcc and clang fill it.
const FILLERS: [&str; 6] = ["0xfefefefe", "0xaaaaaaaa", "0xbebebebe", "-16843010", "-1431655766", "-1094795586"];

/// A pattern of the report, what the program does then, and a hint. `$1` and so on stand for the pattern's groups,
/// and `@` for "reads" or "writes". The first that fits counts.
const MEANINGS: [(&str, &str, &str); 25] = [
    (
        r"runtime error: index (-?\d+) out of bounds for type '[^\[]*\[(\d+)\]",
        "uses the index $1 in an array of $2 items",
        IN_RANGE,
    ),
    (r"runtime error: index (-?\d+) out of bounds", "uses the index $1, which is outside the array", IN_RANGE),
    (
        r"runtime error: signed integer overflow: (.*) cannot be represented in type '([^']*)'",
        "works out $1, which does not fit in the type `$2`",
        WIDEN_IT,
    ),
    (r"runtime error: division by zero", "divides by zero", "Test the divisor before you divide."),
    (r"runtime error: .*null pointer", "uses a NULL pointer", POINT_IT),
    (
        r"runtime error: variable length array bound evaluates to non-positive value (-?\d+)",
        "declares an array of $1 items",
        "Read the size before you declare the array, and make it at least 1.",
    ),
    (r"runtime error: load of value \d+, which is not a valid value", "reads a variable that was never set", SET_IT),
    (
        r"runtime error: execution reached the end of a value-returning",
        "reaches the end of a function that must return a value",
        "Every way through the function must end in a return.",
    ),
    (
        r"runtime error: (.*)",
        "does something whose result the language leaves undefined: $1",
        code::MEMORY_ERROR.0.advice,
    ),
    (
        r"Assertion '(?:__n < this->size|__pos <=? size)\(\)' failed",
        "uses an index past the end of a vector or a string",
        "A vector of n items has the indexes 0 to n - 1. Add new items with push_back.",
    ),
    (
        r"Assertion '!(?:this->)?empty\(\)' failed",
        "takes an item from a container that is empty",
        "Test empty() first.",
    ),
    (r"heap-use-after-free", "@ a block that has been freed", ONE_OWNER),
    (r"attempting double-free", "frees a block for the second time", ONE_OWNER),
    (
        r"attempting free on address which was not",
        "frees something that is not the start of an allocated block",
        "Free only the very pointer that malloc or new gave.",
    ),
    (
        r"alloc-dealloc-mismatch \((.*) vs (.*)\)",
        "frees with `$2` a block that was made with `$1`",
        "malloc goes with free, new with delete, and new[] with delete[].",
    ),
    (
        r"new-delete-type-mismatch",
        "deletes an object as one of another type",
        "A class with virtual methods needs a virtual destructor.",
    ),
    (
        r"stack-use-after-(?:return|scope)",
        "@ a local variable that no longer exists",
        "A local variable is gone at the end of its block. Allocate what must outlive it.",
    ),
    (r"bytes (?:to the right of|after) (\d+)-byte region", "@ past the end of a block of $1 bytes", IN_RANGE),
    (r"bytes (?:to the left of|before) (\d+)-byte region", "@ before the start of a block of $1 bytes", IN_RANGE),
    (r"'([^'\n]+)'[^\n]* <== Memory access at offset \d+ (?:partially )?overflows", "@ past the end of `$1`", IN_RANGE),
    (
        r"'([^'\n]+)'[^\n]* <== Memory access at offset \d+ (?:partially )?underflows",
        "@ before the start of `$1`",
        IN_RANGE,
    ),
    (r"located \d bytes (?:to the right of|after) global variable '(\w+)'", "@ past the end of `$1`", IN_RANGE),
    (r"buffer-(?:over|under)flow|unknown-crash|negative-size-param", "@ outside an array", IN_RANGE),
    (
        r"(\w+)-param-overlap",
        "gives `$1` a source and a destination that overlap",
        "Copy through a second array, or use memmove.",
    ),
    (r"AddressSanitizer: (?:SEGV|BUS)", "@ through a pointer that is NULL or points nowhere", POINT_IT),
];

static PATTERNS: LazyLock<Vec<Regex>> =
    LazyLock::new(|| MEANINGS.iter().filter_map(|(pattern, ..)| Regex::new(pattern).ok()).collect());
static OPENING: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"[^\s:]*:\d+:\d+: runtime error: |/[^\s:]*:\d+: [^\n]*Assertion '|AddressSanitizer:DEADLYSIGNAL|={60,}\s+==\d+==ERROR").ok()
});

/// Cuts a report off the end of what a program has printed.
pub fn take(output: &mut String) -> Option<String> {
    let at = OPENING.as_ref()?.find(output)?.start();
    Some(output.split_off(at).replace('\r', ""))
}

/// The addresses of the first stack after a heading, the innermost first.
fn stack<'a>(report: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = report.split_once(heading).map_or("", |(_, rest)| rest).lines().map(str::trim);
    let frames = lines.skip_while(|line| !line.starts_with("#0 ")).take_while(|line| line.starts_with('#'));
    frames.filter_map(|line| line.split(' ').nth(1)).collect()
}

/// `None` for what is no misuse of memory, such as a failed `assert` or a stack that has run out.
/// `place` gives the student's own line among some addresses.
pub fn explain(report: &str, mut place: impl FnMut(&[&str]) -> Option<Place>) -> Option<Finding> {
    // `int items[n]` harms nothing for an empty list.
    if report.contains("array bound evaluates to non-positive value 0") {
        return None;
    }
    let fitting = |(pattern, meaning): (&Regex, _)| Some((pattern.captures(report)?, meaning));
    let (groups, (_, told, hint)): (Captures<'_>, _) = PATTERNS.iter().zip(MEANINGS).find_map(fitting)?;
    let verb = match (report.contains("WRITE "), report.contains("READ ")) {
        (true, _) => "writes",
        (_, true) => "reads",
        _ => "reaches",
    };
    let mut deed = String::new();
    groups.expand(&told.replace('@', verb), &mut deed);
    let headline = report.lines().find(|line| line.contains("runtime error") || line.contains("ERROR")).unwrap_or("");
    let is_unset = FILLERS.iter().any(|filler| headline.contains(filler));
    let (deed, hint) = if is_unset { ("uses a value that was never set".to_owned(), SET_IT) } else { (deed, hint) };

    let mut finding = Finding::fault(code::MEMORY_ERROR, format!("The program {deed}.")).with_hint(hint);
    for (heading, what) in [("allocated by thread", "made"), ("freed by thread", "freed")] {
        let told = |Place { file, line }| format!("The block was {what} at {file}:{line}.");
        finding.details.extend(place(&stack(report, heading)).map(told));
    }
    let place = place(&stack(report, ""));
    let site = place.as_ref().map_or_else(|| told.to_owned(), |Place { file, line }| format!("{file}:{line:06}"));
    Some(finding.at(place).with_site(site))
}

pub fn leak(place: Place) -> Finding {
    let site = format!("{}:{:06}", place.file, place.line);
    Finding::fault(code::MEMORY_LEAK, "A block that is allocated on this line is never freed.")
        .at(Some(place))
        .with_site(site)
}

/// Two builds that differ only in what such memory holds have given different results.
pub fn unset() -> Finding {
    let message = "What the program does depends on a variable or a block that was never set.";
    Finding::fault(code::MEMORY_ERROR, message).with_hint(SET_IT).with_site("unset")
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_pattern_is_valid() {
        assert_eq!(super::PATTERNS.len(), super::MEANINGS.len());
        assert!(super::OPENING.is_some());
    }
}
