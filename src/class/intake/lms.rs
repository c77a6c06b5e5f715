//! Reads the names that each LMS gives to the entries of its download.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use jiff::civil::DateTime;

use super::due::Moment;
use super::months;
use super::root::is_handed_in;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    /// A folder, a zip or a file for each student.
    Folders,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// What the name of a top-level entry says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// For Blackboard this still has the assignment's title in front.
    pub id: String,
    /// All that the name says of whose it is. Entries that differ in this are never one student's.
    pub owner: String,
    pub name: Option<String>,
    pub time: Option<Moment>,
    pub late: bool,
    /// The file's own name, if the entry is not a folder of files.
    pub file: Option<String>,
    /// Among files of one name, the highest is the newest.
    pub serial: u64,
    /// The start of a name that the LMS's bulk upload gives back to this student.
    pub stem: String,
}

/// Whether a name that begins with a dot is a student's, as it is if their own name or the assignment's title does.
pub fn is_dotted_hand_in(name: &str, is_folder: bool) -> bool {
    // macOS keeps a file's attributes in `._name`, and editors keep their state in `.name.swp`.
    let may_be_work = is_folder || !name.starts_with("._") && (is_handed_in(name) || name.ends_with(".txt"));
    name.starts_with('.') && may_be_work && moodle(name).or_else(|| blackboard(name)).is_some()
}

impl Layout {
    /// The most distinctive first.
    pub const LMS: [Self; 5] = [Self::Moodle, Self::Blackboard, Self::Brightspace, Self::Gradescope, Self::Canvas];

    pub fn label(self, entry: &str, is_folder: bool) -> Option<Label> {
        match self {
            Self::Canvas => canvas(entry, is_folder),
            Self::Moodle => moodle(entry),
            Self::Blackboard => blackboard(entry),
            Self::Brightspace => brightspace(entry),
            Self::Gradescope => {
                entry.strip_prefix("submission_").filter(|id| is_folder && is_number(id)).map(|_| plain(entry, None))
            }
            Self::Folders if is_folder => Some(plain(entry, None)),
            Self::Folders => {
                Some(plain(entry.strip_suffix(".java.txt").unwrap_or(split_extension(entry).0), Some(entry)))
            }
        }
    }
}

fn plain(id: &str, file: Option<&str>) -> Label {
    let id = id.to_owned();
    Label { owner: id.clone(), stem: id.clone(), id, file: file.map(str::to_owned), ..Label::default() }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The extension keeps its dot.
pub fn split_extension(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').unwrap_or(name.len()))
}

/// `<name>[_LATE]_<userId>_<fileId>_<original>`
fn canvas(entry: &str, is_folder: bool) -> Option<Label> {
    let parts: Vec<&str> = entry.split('_').collect();
    let at = (1..parts.len()).find(|at| has_canvas_ids(&parts, *at))?;
    // In `team_1_1234_98765_Nim.java` the first number is too small to be a user's.
    let in_name =
        may_end_name(&parts, at) && parts[at].len() <= 2 && parts[at + 1..=at + 2].iter().all(|id| id.len() > 2);
    canvas_label(&parts, at + usize::from(in_name), is_folder)
}

/// Whether a user's id stands at `at`, followed by a file's id or by the name of a text entry.
fn has_canvas_ids(parts: &[&str], at: usize) -> bool {
    let is_text = at + 2 == parts.len() && ["text.html", "link.html"].contains(&parts[at + 1]);
    let is_id = is_number(parts[at]) || (parts[at - 1] == "anon" && parts[at].len() == 5);
    is_id && (is_text || at + 2 < parts.len() && is_number(parts[at + 1]))
}

/// Of three numbers in a row, the first may end a group's name, or the last begin the file's.
fn may_end_name(parts: &[&str], at: usize) -> bool {
    !["LATE", "anon"].contains(&parts[at - 1]) && has_canvas_ids(parts, at + 1)
}

/// The labels of Canvas groups that only the whole class reveals, as `lab_101`, `lab_102` and `lab_103` do.
pub fn numbered_groups<'a>(entries: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, Label> {
    /// Two could be namesakes.
    const FEWEST: usize = 3;
    let mut by_name = BTreeMap::<String, (BTreeSet<&str>, Vec<(&str, Label)>)>::new();
    for entry in entries {
        let parts: Vec<&str> = entry.split('_').collect();
        let first = (1..parts.len()).find(|at| has_canvas_ids(&parts, *at));
        if let Some(at) = first.filter(|at| may_end_name(&parts, *at)) {
            let (numbers, labels) = by_name.entry(parts[..at].join("_")).or_default();
            numbers.insert(parts[at]);
            labels.extend(canvas_label(&parts, at + 1, false).map(|label| (entry, label)));
        }
    }
    by_name.into_values().filter(|(numbers, _)| numbers.len() >= FEWEST).flat_map(|(_, labels)| labels).collect()
}

fn canvas_label(parts: &[&str], at: usize, is_folder: bool) -> Option<Label> {
    let has_file = is_number(parts[at + 1]);
    let words: Vec<&str> = parts[..at].iter().copied().filter(|part| *part != "LATE").collect();
    let name = words.join("_");
    // Canvas lower-cases names, so `Lab_1_2_Nim.java` is not its doing, and nor is a date as in `2026_02_03_notes`.
    let is_date = is_number(&name) && parts[at + 1].len() <= 2;
    if name.contains(|c: char| c.is_ascii_uppercase() || c == ' ') || is_date || (is_folder && !has_file) {
        return None;
    }
    let (ids, file) = parts[at..].split_at(if has_file { 2 } else { 1 });
    // Canvas's re-upload takes the first two numbers for the ids, so a number in the name must not stand alone.
    let unnumbered =
        parts[..at].iter().map(|part| if is_number(part) { format!("no{part}") } else { (*part).to_owned() });
    let old_late = name.strip_suffix("-late").or(name.strip_suffix("_late"));
    Some(Label {
        id: parts[at].to_owned(),
        owner: format!("{}_{}", old_late.unwrap_or(&name), parts[at]),
        late: words.len() < at || old_late.is_some(),
        name: Some(old_late.unwrap_or(&name).to_owned()).filter(|name| name != "anon"),
        serial: parts[at + 1].parse().unwrap_or(0),
        stem: unnumbered.chain([ids.join("_")]).collect::<Vec<_>>().join("_"),
        file: Some(file.join("_")),
        time: None,
    })
}

/// `<name>_<participant>_assignsubmission_<plugin>[_[<original>]]`
fn moodle(entry: &str) -> Option<Label> {
    let (who, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = who
        .rsplit_once('_')
        .filter(|(_, id)| is_number(id))
        .unwrap_or((who.trim_end_matches('_'), who.trim_end_matches('_')));
    let file = rest.split_once('_').map(|(_, file)| file.to_owned()).filter(|file| !file.is_empty());
    Some(Label {
        id: id.to_owned(),
        owner: who.to_owned(),
        name: Some(name.to_owned()),
        file,
        stem: format!("{who}_assignsubmission_file"),
        ..Label::default()
    })
}

/// `<title>_<username>_attempt_<timestamp>[_<original> | .txt]`
fn blackboard(entry: &str) -> Option<Label> {
    const STAMP: usize = "2026-02-03-21-15-09".len();
    entry.match_indices('_').find_map(|(at, _)| {
        let (stamp, rest) = entry[at + 1..]
            .split_at_checked(STAMP)
            .filter(|(stamp, _)| stamp.starts_with(|c: char| c.is_ascii_digit()))?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", stamp).ok()?;
        // The word before the time may be translated, but then needs a title and a user before it.
        let (who, word) = entry[..at]
            .rsplit_once('_')
            .filter(|(who, word)| *word == "attempt" || (who.contains('_') && rest.contains('.')))?;
        let file = rest.strip_prefix('_').map(str::to_owned);
        let stem = format!("{who}_{word}_{stamp}");
        let (id, owner) = (who.to_owned(), who.to_owned());
        Some(Label { id, owner, time: Some(Moment::Local(time)), file, stem, ..Label::default() })
    })
}

/// `<userId>-<assignmentId> - <name> - <date>[ - <original>]`
fn brightspace(entry: &str) -> Option<Label> {
    let parts: Vec<&str> = entry.split(" - ").collect();
    let (id, _) = parts[0].split_once('-').filter(|(user, assignment)| is_number(user) && is_number(assignment))?;
    let dated = (2..parts.len()).find_map(|at| Some((at, Some(months::time(parts[at])?))));
    let has_year = |at: &usize| {
        parts[*at].split(|c: char| !c.is_ascii_digit()).any(|number| number.len() == 4 && number.starts_with("20"))
    };
    let (at, time) = dated.or_else(|| Some(((2..parts.len()).find(has_year)?, None)))?;
    Some(Label {
        id: id.to_owned(),
        owner: parts[..at].join(" - "),
        name: Some(parts[1..at].join(" - ")),
        time: time.map(Moment::Local),
        file: Some(parts[at + 1..].join(" - ")).filter(|file| !file.is_empty()),
        stem: parts[..=at].join(" - "),
        ..Label::default()
    })
}

/// What `.ci/fuzz` feeds: one name on each line.
#[cfg(any(test, fuzzing))]
pub fn fuzz(bytes: &[u8]) {
    let names = String::from_utf8_lossy(bytes);
    drop(numbered_groups(names.lines()));
    for layout in Layout::LMS.into_iter().chain([Layout::Folders]) {
        let labels = names.lines().flat_map(|name| [false, true].map(|is_folder| layout.label(name, is_folder)));
        labels.flatten().for_each(|label| drop(label.time.map(|time| time.to_string())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(layout: Layout, entry: &str) -> String {
        let Label { id, name, time, late, file, .. } = layout.label(entry, false).unwrap();
        format!(
            "{id}|{}|{}|{late}|{}",
            name.unwrap_or_default(),
            time.map(|time| time.to_string()).unwrap_or_default(),
            file.unwrap_or_default()
        )
    }

    #[test]
    fn every_documented_spelling_is_read() {
        use Layout::*;
        for (layout, entry, expected) in [
            (Canvas, "one_student_LATE_12_98_Lab_1_2_Nim-1.java", "12|one_student||true|Lab_1_2_Nim-1.java"),
            (Canvas, "LATE_anon_k7Qp2_98_Nim.java", "k7Qp2|||true|Nim.java"),
            (Canvas, "one--student-late_12_text.html", "12|one--student||true|text.html"),
            (Canvas, "team_1_1234_98765_Nim.java", "1234|team_1||false|Nim.java"),
            (Canvas, "team_1_LATE_1234_98765_Nim.java", "1234|team_1||true|Nim.java"),
            (Canvas, "team_1_1234_text.html", "1234|team_1||false|text.html"),
            (Canvas, "7_1234_98765_Nim.java", "1234|7||false|Nim.java"),
            (Canvas, "one_1234_98765_20261234_Nim.java", "1234|one||false|20261234_Nim.java"),
            (Canvas, "one_12_98765_1_Nim.java", "12|one||false|1_Nim.java"),
            (Moodle, "Student One_47_assignsubmission_file_", "47|Student One||false|"),
            (
                Moodle,
                "Default group_assignsubmission_file_My_Nim.java",
                "Default group|Default group||false|My_Nim.java",
            ),
            (
                Blackboard,
                "Lab_1_s.1_attempt_2026-02-03-21-15-09_a_b.java",
                "Lab_1_s.1||2026-02-03 21:15:09|false|a_b.java",
            ),
            (
                Brightspace,
                "20-77 - A - B - Feb 3, 2026 1205 AM - x - y.java",
                "20|A - B|2026-02-03 00:05:00|false|x - y.java",
            ),
            (Brightspace, "20-77 - É - 3 February 2026 9_05\u{202f}PM", "20|É|2026-02-03 21:05:00|false|"),
            (Brightspace, "20-77 - É - 3 mars 2026 2105 é", "20|É|2026-03-03 21:05:00|false|"),
        ] {
            assert_eq!(read(layout, entry), expected);
        }
        assert_eq!(["Lab_1_2_Nim.java", "2026_02_03_notes"].map(|name| Canvas.label(name, false)), [None, None]);
    }

    #[test]
    fn no_damage_to_a_name_makes_its_reading_panic() {
        let whole = "a_1_LATE_12_98_N-1.c\nL_s_attempt_2026-02-03-21-15-09_a.c\n20-77 - É - Feb 3, 2026 1205 AM - a.c";
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut names = whole.as_bytes().to_vec();
            names[rng.usize(..whole.len())] = rng.choice(*b"_- \n9\xc3").unwrap();
            fuzz(&names);
        }
    }

    #[test]
    fn groups_with_long_numbers_are_told_from_namesakes_by_the_whole_class() {
        let entries = [
            "lab_101_501_901_a.c",
            "lab_102_502_902_a.c",
            "lab_103_503_903_a.c",
            "one_504_904_777_a.c",
            "one_505_905_778_a.c",
        ];
        let stems: Vec<String> = numbered_groups(entries.into_iter()).into_values().map(|label| label.stem).collect();
        assert_eq!(stems, ["lab_no101_501_901", "lab_no102_502_902", "lab_no103_503_903"]);
    }
}
