//! What a draft tells its instructor, on one screen.

use crate::base::text;
use crate::model::source::Place;

const MOST_INPUT_LINES: usize = 10;
const MOST_PLACES: usize = 12;

#[derive(Default)]
pub struct Account {
    /// Comes before `input`.
    pub heading: &'static str,
    /// What the lab types or calls.
    pub input: Vec<String>,
    pub scenarios: usize,
    /// `None` if the solution's lines could not be followed.
    pub unreached: Option<Vec<Place>>,
    /// Those that are caught, and those that were tried and compile.
    pub mutants: (usize, usize),
    pub guesses: Vec<String>,
}

impl Account {
    pub fn text(&self, width: usize) -> String {
        let fill = |first: &'static str, line: &str| {
            let options = textwrap::Options::new(width).initial_indent(first).subsequent_indent("    ");
            textwrap::fill(&text::one_line(line), options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
        };
        let mut out = if self.input.is_empty() {
            "The solution reads no input.\n".to_owned()
        } else {
            format!("{}:\n", self.heading)
        };
        out.extend(self.input.iter().take(MOST_INPUT_LINES).map(|line| fill("  ", line)));
        out.extend(
            (self.input.len() > MOST_INPUT_LINES)
                .then(|| format!("  and {} more\n", self.input.len() - MOST_INPUT_LINES)),
        );
        out += "\n";
        out.extend((self.scenarios > 0).then(|| format!("It has {}. ", text::count(self.scenarios, "scenario"))));
        out += &fill("", &self.reach());
        let (caught, tried) = self.mutants;
        out.extend(
            (tried > 0).then(|| format!("It catches {caught} of a sample of {}.\n", text::count(tried, "mutant"))),
        );
        if !self.guesses.is_empty() {
            out += "\nGuesses to look at:\n";
            out.extend(self.guesses.iter().map(|guess| fill("  - ", guess)));
        }
        out
    }

    fn reach(&self) -> String {
        let Some(unreached) = &self.unreached else {
            return "The solution's lines could not be followed, so some may not be reached.".to_owned();
        };
        if unreached.is_empty() {
            return "Its runs reach every line of the solution.".to_owned();
        }
        let shown = &unreached[..unreached.len().min(MOST_PLACES)];
        let of_file = |places: &[Place]| {
            format!("{}:{}", places[0].file, Vec::from_iter(places.iter().map(|it| it.line.to_string())).join(", "))
        };
        let files = Vec::from_iter(shown.chunk_by(|a, b| a.file == b.file).map(of_file)).join("; ");
        let more = if shown.len() < unreached.len() {
            format!(" and {} more", unreached.len() - shown.len())
        } else {
            String::new()
        };
        format!("No run reaches {files}{more}.")
    }
}
