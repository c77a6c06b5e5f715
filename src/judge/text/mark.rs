//! Applies lab.toml's marks to a line of the reference's output.

use schemars::JsonSchema;
use serde::Deserialize;

use super::token::number_at;
use crate::base::text;

pub const MOST_BLANKS: usize = 4;
const BLANKS: [&str; 3] = ["{text}", "{number}", "{same}"];
/// Longer lines are compared without marks, which bounds the time that matching takes.
const LONGEST_MARKED: usize = 300;

/// Applies to each line of the reference's output that fits `line`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    /// {text} is the student's to choose, {number} may be off by `tolerance`, {same} must be as in the reference.
    pub line: String,
    /// Any wording will do, as for an error message.
    #[serde(default)]
    pub free: bool,
    /// The line may be left out.
    #[serde(default)]
    pub optional: bool,
    #[serde(default)]
    pub tolerance: f64,
    /// All of the line is a result: any difference in it fails the scenario.
    #[serde(default)]
    pub result: bool,
    /// None of the line is a result: any difference in it costs format points only.
    #[serde(default)]
    pub wording: bool,
}

/// Cuts `line` along `pattern`, into each piece's blank (empty for fixed text) and its text.
fn cut<'a>(pattern: &'a str, line: &'a str) -> Option<Vec<(&'static str, &'a str)>> {
    let Some((at, blank)) = BLANKS.into_iter().filter_map(|blank| Some((pattern.find(blank)?, blank))).min() else {
        return (pattern.trim_end() == line.trim_end()).then(|| vec![("", line)]);
    };
    let (rest, after) = (line.strip_prefix(&pattern[..at])?, &pattern[at + blank.len()..]);
    let ends: Vec<usize> = if blank == "{number}" {
        vec![number_at(rest)?.len()]
    } else {
        (0..=rest.len()).filter(|end| rest.is_char_boundary(*end)).collect()
    };
    // Blanks that touch would otherwise be tried in every combination.
    let ends = ends
        .into_iter()
        .filter(|end| !after.starts_with("{text}") && !after.starts_with("{same}") || *end == 0 || blank == "{number}");
    ends.into_iter()
        .find_map(|end| Some([vec![("", &line[..at]), (blank, &rest[..end])], cut(after, &rest[end..])?].concat()))
}

/// The first of `marks` that fits a line.
pub fn find<'a>(line: &str, marks: &[&'a Mark]) -> Option<&'a Mark> {
    let fits =
        |mark: &&Mark| line.len() <= LONGEST_MARKED && !line.trim().is_empty() && cut(&mark.line, line).is_some();
    marks.iter().copied().find(fits)
}

pub fn fits(pattern: &str, line: &str) -> bool {
    cut(pattern, &text::shorten(line, LONGEST_MARKED)).is_some()
}

/// Whether a line of the reference's is a message that students may word as they like.
pub fn is_free(line: &str, marks: &[&Mark]) -> bool {
    find(line, marks).is_some_and(|mark| mark.free)
}

/// The name in each `{…}` of a text.
pub fn blanks_in(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    names.filter(|name| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

impl Mark {
    /// Why it cannot be used.
    pub fn flaw(&self) -> Option<String> {
        let words = blanks_in(&self.line).filter(|name| name.chars().all(char::is_alphabetic));
        let blanks: Vec<String> = words.map(|name| format!("{{{name}}}")).collect();
        if let Some(blank) = blanks.iter().find(|blank| !BLANKS.contains(&blank.as_str())) {
            let hint = text::suggestion(blank, BLANKS);
            return Some(format!("unknown blank {blank}, expected {}.{hint}", BLANKS.join(", ")));
        }
        if blanks.len() > MOST_BLANKS {
            return Some(format!("a mark has at most {MOST_BLANKS} blanks"));
        }

        let is_sound = (0.0..f64::INFINITY).contains(&self.tolerance);
        if !is_sound || (self.tolerance > 0.0) != self.line.contains("{number}") {
            return Some("{number} and a `tolerance` above 0 go together".to_owned());
        }
        let contradicts = self.result && (self.wording || self.free);
        contradicts.then(|| "a `result` cannot be `wording` or `free` as well".to_owned())
    }

    /// A line that fits this mark, less what is the student's to choose.
    pub fn required(&self, line: &str) -> String {
        let pieces = cut(&self.line, line).into_iter().flatten();
        pieces.map(|(blank, text)| if blank == "{text}" { " " } else { text }).collect()
    }

    /// The numbers of such a line that may be off by the tolerance.
    pub fn near<'a>(&'a self, line: &'a str) -> Vec<&'a str> {
        cut(&self.line, line)
            .into_iter()
            .flatten()
            .filter(|(blank, _)| *blank == "{number}")
            .map(|(_, text)| text)
            .collect()
    }

    /// Such a line with the student's choices in it, given theirs.
    pub fn with_choices(&self, line: &str, actual: &str) -> String {
        let theirs =
            Some(actual).filter(|actual| actual.len() <= LONGEST_MARKED).and_then(|actual| cut(&self.line, actual));
        let choose = |((blank, own), (_, theirs)): ((&str, &'_ str), (&str, &'_ str))| {
            if ["{text}", "{number}"].contains(&blank) { theirs.to_owned() } else { own.to_owned() }
        };
        let pieces = cut(&self.line, line).zip(theirs);
        pieces.map_or_else(|| line.to_owned(), |(own, theirs)| own.into_iter().zip(theirs).map(choose).collect())
    }
}
