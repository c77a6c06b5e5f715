//! Spells the parts of a lab.toml for a person to read, with comments and one entry to a line.

const FULL_POINTS: usize = 100;

pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(|item| quoted(item.as_ref()))).join(", "))
}

/// Nothing if there are no entries.
pub fn rows(comment: &str, key: &str, entries: impl Iterator<Item = String>) -> String {
    let rows = String::from_iter(entries.map(|entry| format!("  {entry},\n")));
    if rows.is_empty() { rows } else { format!("# {comment}\n{key} = [\n{rows}]\n") }
}

pub struct Category {
    name: String,
    points: usize,
    /// Each with its weight.
    checks: Vec<(String, usize)>,
}

impl Category {
    pub fn of_one(check: &str, points: usize) -> Self {
        Self { name: check.to_owned(), points, checks: vec![(check.to_owned(), 1)] }
    }

    /// A category with the points that the `others` leave, and then those.
    pub fn filling(name: &str, checks: Vec<(String, usize)>, others: Vec<Self>) -> Vec<Self> {
        let points = FULL_POINTS - others.iter().map(|other| other.points).sum::<usize>();
        [Self { name: name.to_owned(), points, checks }].into_iter().chain(others).collect()
    }
}

pub fn rubric(categories: &[Category]) -> String {
    let table = |Category { name, points, checks }: &Category| {
        let is_bare = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        let key = |name: &String| if is_bare(name) { name.clone() } else { quoted(name) };
        let checks = Vec::from_iter(checks.iter().map(|(name, weight)| format!("{} = {weight}", key(name)))).join(", ");
        format!("[[rubric]]\nname = {}\npoints = {points}\nchecks = {{ {checks} }}\n", quoted(name))
    };
    format!(
        "\n# The checks of a category share its points by weight.\n{}",
        Vec::from_iter(categories.iter().map(table)).join("\n")
    )
}
