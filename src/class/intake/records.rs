//! What an LMS says about its submissions in files of its own.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::class::Person;

/// A Blackboard receipt. Its labels are translated, so only its shape is relied on.
#[derive(Default)]
pub struct Receipt {
    pub name: Option<String>,
    pub username: Option<String>,
    /// Original names, by the name in the archive.
    pub files: BTreeMap<String, String>,
}

impl Receipt {
    /// `who` is the assignment's title and the username, as entries begin.
    pub fn parse(text: &str, who: &str) -> Self {
        let value = |line: &'_ str| line.split_once(':').map(|(_, value)| value.trim().to_owned());
        let person = |line: &str| {
            let (name, username) = value(line)?
                .strip_suffix(')')?
                .rsplit_once('(')
                .map(|(name, username)| (name.trim().to_owned(), username.to_owned()))?;
            who.ends_with(&format!("_{username}")).then_some((name, username))
        };
        let (name, username) = text.lines().find_map(person).unzip();
        let values: Vec<String> = text.lines().filter(|line| line.starts_with(['\t', ' '])).filter_map(value).collect();
        let pairs = values
            .windows(2)
            .filter(|pair| pair[1].starts_with(who) && !pair[0].contains(['/', '\\', ':']) && pair[0].len() < 200);
        Self { name, username, files: pairs.map(|pair| (pair[1].clone(), pair[0].clone())).collect() }
    }
}

#[derive(Default)]
pub struct Submitted {
    pub people: Vec<Person>,
    pub time: Option<Timestamp>,
    /// When the other attempts came. An export holds none of their files.
    pub history: Vec<Timestamp>,
}

/// Reads Gradescope's submission_metadata.yml line by line: real exports hold document markers
/// and raw autograder output that YAML parsers stop at.
pub fn gradescope(text: &str) -> BTreeMap<String, Submitted> {
    let mut all = BTreeMap::<String, Submitted>::new();
    let (mut folder, mut section, mut depth) = (String::new(), "", usize::MAX);
    let mut history_depth = usize::MAX;
    for line in text.lines() {
        let body = line.trim_start_matches([' ', '-']);
        let indent = line.len() - body.len();
        if indent == 0 && line.starts_with("submission_") {
            (folder, section, depth) = (line.trim_end().trim_end_matches(':').to_owned(), "", usize::MAX);
        }
        let Some((key, value)) = body.trim_start_matches(['"', '\'', ':']).split_once(':').filter(|_| indent > 0)
        else {
            continue;
        };
        let (key, value, record) =
            (key.trim_end_matches(['"', '\'']), unquote(value.trim()), all.entry(folder.clone()).or_default());
        if indent <= depth {
            (section, depth) = (key, indent);
            if key == "created_at" {
                record.time = timestamp(&value);
            }
        } else if section == "history" {
            // Deeper keys belong to an attempt's results, which hold whatever its autograder wrote.
            history_depth = history_depth.min(indent);
            if key == "created_at" && indent == history_depth {
                record.history.extend(timestamp(&value));
            }
        } else if section == "submitters" {
            if line.trim_start().starts_with('-') {
                record.people.push(Person::default());
            }
            match (record.people.last_mut(), key) {
                _ if ["", "~", "null"].contains(&value.as_str()) => {}
                (Some(person), "name") => person.name = Some(value),
                (Some(person), "sid") => person.ids.insert(0, value),
                (Some(person), "email") => person.ids.push(value),
                _ => {}
            }
        }
    }
    all
}

fn timestamp(value: &str) -> Option<Timestamp> {
    value.replace(" Z", "Z").replace(" +", "+").replace(" -", "-").parse().ok()
}

fn unquote(value: &str) -> String {
    match value.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(inner) => inner.replace("''", "'"),
        None if value.starts_with('"') => {
            serde_json::from_str(&value.replace("\\x", "\\u00")).unwrap_or_else(|_| value.trim_matches('"').to_owned())
        }
        None => value.to_owned(),
    }
}
