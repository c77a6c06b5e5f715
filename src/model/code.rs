//! Finding codes, with what `explain` and the docs say about each. Those that any lab can give are
//! here; a kind of lab or a language declares its own with [`codes!`].

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Clone, Copy)]
pub struct Code(pub &'static Definition);

pub struct Definition {
    /// Stable: reports, rubrics and labels use it.
    pub name: &'static str,
    /// Reports list findings by rising rank.
    pub rank: u16,
    pub blocks: Blocks,
    /// What the lab asks for.
    pub rule: &'static str,
    /// Where a student should look first.
    pub advice: &'static str,
    /// Code that breaks the rule, and the same code mended.
    pub example: Option<[&'static str; 2]>,
}

/// What a fault can keep the grader from observing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    /// It ends a run early, or there is no run at all.
    Runs,
    /// Something that a check needs is missing from the program.
    Members,
    Nothing,
}

inventory::collect!(Code);

/// Declares codes, and makes them known to [`Code::all`].
macro_rules! codes {
    ($($constant:ident $name:literal, rank $rank:literal, blocks $blocks:ident: $rule:expr, $advice:expr $(, $example:expr)?;)*) => {$(
        pub const $constant: $crate::model::code::Code = $crate::model::code::Code(&$crate::model::code::Definition {
            name: $name,
            rank: $rank,
            blocks: $crate::model::code::Blocks::$blocks,
            rule: $rule,
            advice: $advice,
            example: $crate::model::code::codes!(@example $($example)?),
        });
        inventory::submit!($constant);
    )*};
    (@example) => { None };
    (@example $example:expr) => { Some($example) };
}
pub(crate) use codes;

codes! {
    NO_SUBMISSION "no-submission", rank 10, blocks Runs:
        "A submission holds the program's source code.",
        "Hand in the source file itself (such as Nim.java), not a compiled file, a document or a picture of it.";
    COMPILE_ERROR "compile-error", rank 20, blocks Runs:
        "The program must compile.",
        "Fix the first error and compile again: the later ones often follow from it.";
    UNREADABLE "unreadable", rank 30, blocks Runs:
        "Output that the grader cannot follow goes to a person for review, and no fault is guessed.",
        "Print the lines as the handout describes them, and the grader can follow your program.";
    CRASH "crash", rank 40, blocks Runs:
        "The program must not crash on input that the handout covers.",
        "Work out what each variable holds, for the input shown, when the program crashes.";
    TIMEOUT "timeout", rank 50, blocks Runs:
        "The program must keep asking for input, or end.",
        "Look for a loop whose condition can never become false for the input shown.";
    OUTPUT_LIMIT "output-limit", rank 60, blocks Runs:
        "The program must not print without end.",
        "A loop that prints an error must also read a new answer, or its condition never changes.";
    MEMORY_LIMIT "memory-limit", rank 70, blocks Runs:
        "The program must stay within the lab's memory limit.",
        "Look for a loop that keeps adding to a list or a string, or for a huge array.";
    PROCESS_LIMIT "process-limit", rank 80, blocks Runs:
        "The program must stay within the lab's limit on processes and threads.",
        "A console lab needs no threads or other programs.";
    DISK_LIMIT "disk-limit", rank 90, blocks Runs:
        "The program must stay within the lab's limit on files written.",
        "Look for a loop that keeps writing to a file.";
    STRUCTURE "structure", rank 100, blocks Members:
        "The program has the methods and fields that the handout names, and they work as it describes.",
        "Compare each name, parameter type and return type with the handout, letter by letter.";
    MEMORY_ERROR "memory-error", rank 35, blocks Nothing:
        "A C or C++ program uses only memory that is its own and has been set, and does nothing that the language leaves undefined.",
        "Such a program may seem to work, and then fail on another day or computer. Compile with -g -fsanitize=address,undefined to see it.";
    MEMORY_LEAK "memory-leak", rank 347, blocks Nothing:
        "Each block that the program allocates is freed before it ends.",
        "Give each malloc its free, and each new its delete, on every way through the code.";
    MEMORY_UNCHECKED "memory-unchecked", rank 895, blocks Nothing:
        "The memory of C and C++ programs is checked with the compiler's sanitizers, where this machine has them. This is a note and costs nothing.",
        "`nimgrade doctor` says what to install.";
    NOT_RANDOM "not-random", rank 325, blocks Nothing:
        "A number that is to be random varies, and can be any number of its range, both ends included.",
        "There are high - low + 1 possible numbers. Seed the generator once, and draw anew each time.";
    FORMAT "format", rank 350, blocks Nothing:
        "The output matches the handout exactly, spaces and blank lines included.",
        "Copy the text from the handout, with its capitals, spaces and blank lines.";
    IGNORED_FILE "ignored-file", rank 900, blocks Nothing:
        "Only one program is graded, with the files that it uses. This is a note and costs nothing.",
        "Hand in only the files that belong to this lab.";
}

impl Code {
    /// In the order of reports.
    pub fn all() -> Vec<Self> {
        let mut all: Vec<Self> = inventory::iter::<Self>().copied().collect();
        all.sort();
        all
    }

    pub fn named(name: &str) -> Option<Self> {
        inventory::iter::<Self>().copied().find(|code| code.name() == name)
    }

    pub const fn name(self) -> &'static str {
        self.0.name
    }

    pub fn rule(self) -> &'static str {
        self.0.rule
    }

    pub fn advice(self) -> &'static str {
        self.0.advice
    }
}

impl Ord for Code {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.rank, self.0.name).cmp(&(other.0.rank, other.0.name))
    }
}

impl PartialOrd for Code {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl Eq for Code {}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| de::Error::custom(format!("there is no code `{name}`")))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_two_codes_share_a_name() {
        let all = Code::all();
        assert!(all.contains(&CRASH));
        assert_eq!(all.iter().map(|code| code.name()).collect::<BTreeSet<_>>().len(), all.len());
    }
}
