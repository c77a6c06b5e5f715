//! What a program does in a run.

use serde::{Deserialize, Serialize};

use super::effects::Effects;
use super::setup::Setup;
use super::template::Filled;
use crate::judge::text::literals::Literals;
use crate::judge::text::printout::Printout;
use crate::model::input::Input;

/// What a program did in one scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    pub scenario: String,
    pub input: Vec<Input>,
    /// What it printed at the start, and after each line.
    pub replies: Vec<String>,
    /// False if it was still waiting after the last line.
    pub ends: bool,
    #[serde(default, skip_serializing_if = "Effects::is_empty")]
    pub effects: Effects,
    /// The arguments and files of a generated run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub filled: Option<Filled>,
}

impl Transcript {
    /// `None` if it does not begin with these lines.
    pub fn as_far_as(&self, lines: &[Input]) -> Option<Self> {
        let mut start = self.input.starts_with(lines).then(|| self.clone())?;
        if lines.len() < self.input.len() {
            (start.ends, start.effects) = (false, Effects::default());
        }
        start.input.truncate(lines.len());
        start.replies.truncate(lines.len() + 1);
        Some(start)
    }

    /// For a program that reads all of a filter's input before it prints, and then prints something else.
    /// Its output is held against the whole of the reference's, or it would only seem to be missing.
    pub fn wait_for(&mut self, program: &Self) {
        let is_blank = |reply: &String| reply.trim().is_empty();
        let Some((last, before)) = program.replies.split_last() else { return };
        let holds_back = program.ends && before.iter().all(is_blank) && !is_blank(last);
        let is_filter = self.ends && self.replies.first().is_some_and(is_blank) && !self.asks();
        let whole = self.replies.concat();
        if holds_back && is_filter && self.replies.len() == program.replies.len() && whole.trim() != last.trim() {
            self.replies = [vec![String::new(); before.len()], vec![whole]].concat();
        }
    }

    /// Whether any reply that a line was typed after looks like a prompt.
    pub fn asks(&self) -> bool {
        let asks =
            |reply: &String| !reply.is_empty() && (!reply.ends_with('\n') || reply.trim_end().ends_with(['?', ':']));
        self.replies.iter().take(self.input.len()).any(asks)
    }

    /// With the setup as if it were typed first, and each of the `compared` files as a last reply, so that they are
    /// read as input and output are.
    pub fn printout(&self, setup: &Setup, compared: &Effects) -> Printout {
        let mut whole = Printout { input: self.input.clone(), replies: self.replies.clone(), ends: self.ends };
        if !setup.is_empty() {
            whole.input.insert(0, Input::Line(setup.text()));
            whole.replies.insert(0, String::new());
        }
        if !self.ends {
            return whole;
        }

        for name in compared.files.keys() {
            // Or its last line would be taken for a prompt.
            if let Some(reply) = whole.replies.last_mut() {
                reply.push('\n');
            }
            whole.input.push(Input::Line(String::new()));
            whole.replies.push(self.effects.files.get(name).cloned().flatten().unwrap_or_default());
        }
        whole
    }

    /// Of its output, and of the files that it wrote.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.replies.iter().chain(self.effects.files.values().flatten()).flat_map(|reply| reply.lines())
    }
}

/// All that is known of the reference.
#[derive(Default, Serialize, Deserialize)]
pub struct Recorded {
    pub transcripts: Vec<Transcript>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub generated: Vec<Transcript>,
    /// Only for a student copy, which has no source to find them in.
    pub literals: Option<Literals>,
    /// When it was recorded, if the reference asks for the date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<String>,
}

impl Recorded {
    /// The start of the generated run with this seed, if `name` is that of its whole files.
    pub fn with_files(&self, seed: u64, name: &str, lines: &[Input]) -> Option<Transcript> {
        let is_same = |filled: &Filled| filled.seed == seed && filled.whole().name == name;
        let mut same = self.generated.iter().filter(|run| run.filled.as_ref().is_some_and(is_same));
        same.find_map(|transcript| transcript.as_far_as(lines))
    }

    /// The start of a scenario's transcript, or of a generated one, as far as these lines go.
    pub fn beginning_with(&self, scenario: Option<&str>, lines: &[Input]) -> Option<Transcript> {
        let named = self.transcripts.iter().filter(|transcript| Some(transcript.scenario.as_str()) == scenario);
        let typed_only = self.generated.iter().filter(|transcript| transcript.filled.is_none());
        named.chain(typed_only).find_map(|transcript| transcript.as_far_as(lines))
    }
}
