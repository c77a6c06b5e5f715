//! The part of a lab that students may have.

use super::Lab;
use crate::base::{encoding, files};
use crate::judge::SHORT_SEEDS;
use crate::lang;
use crate::model::folder::{REFERENCE, SCENARIO_FILES, SETTINGS_FILE, STARTER};
use crate::model::result::Graded;

/// The seed of the generated runs whose answers a students' copy holds.
pub const COPY_SEED: u64 = 0;

impl Lab {
    pub fn shown_scenarios(&self) -> Vec<&str> {
        self.panel.scenarios().into_iter().filter(|scenario| !scenario.hidden).map(|scenario| scenario.name).collect()
    }

    pub fn hidden_scenarios(&self) -> Vec<&str> {
        self.panel.scenarios().into_iter().filter(|scenario| scenario.hidden).map(|scenario| scenario.name).collect()
    }

    /// Without all that tells of hidden scenarios. A name such as `negative-price` gives the input away too.
    pub fn for_student(&self, result: Graded) -> Graded {
        let (mut result, hidden) = (result.for_student(), self.hidden_scenarios());
        for scenario in &mut result.scenarios {
            if let Some(at) = hidden.iter().position(|name| *name == scenario.name) {
                scenario.name = format!("hidden scenario {}", at + 1);
            }
        }
        result
    }

    /// Only what is known to be for students: the folder may hold solutions under any name.
    pub fn handout(&self) -> Vec<(&str, &[u8])> {
        let shown = self.shown_scenarios();
        let is_shown =
            |(name, extension): (&str, &str)| shown.contains(&name) && extension.eq_ignore_ascii_case("toml");
        let is_public = |path: &String| {
            path == SETTINGS_FILE
                || path.starts_with(STARTER)
                || (path.starts_with(REFERENCE) && self.panel.terms.copy_needs_reference)
                || self.lang.provided.iter().any(|file| file.path == *path)
                || path.split_once(SCENARIO_FILES).is_some_and(|(name, _)| shown.contains(&name))
                || path.rsplit_once('.').is_some_and(is_shown)
        };
        let files = self.folder.files.iter().filter(|(path, _)| is_public(path));
        let further = self.panel.terms.handout.iter().map(|file| (&file.path, &file.bytes));
        files.chain(further).map(|(path, bytes)| (path.as_str(), bytes.as_slice())).collect()
    }

    /// The seed of the runs that are made under `--seed`. A students' copy holds the answers under [`COPY_SEED`], so
    /// the instructor's lab mixes in what students lack. Whoever has the same lab gets the same runs.
    pub fn seed_of_runs(&self, seed: u64) -> u64 {
        let secrets = self.secrets();
        if secrets.is_empty() {
            return seed;
        }

        let mut hasher = blake3::Hasher::new();
        hasher.update(&seed.to_le_bytes());
        // By words, so that a checkout with other line ends makes the same runs.
        for word in secrets.iter().flat_map(|text| text.split_whitespace()) {
            hasher.update(word.as_bytes());
        }
        let mixed = hasher.finalize().as_bytes().iter().fold(0, |mixed, byte| mixed << 8 | u64::from(*byte));
        COPY_SEED + 1 + mixed % (SHORT_SEEDS - 1)
    }

    /// The reference, or failing that the hidden scenarios. With both, a new hidden scenario would change every run.
    fn secrets(&self) -> Vec<String> {
        if self.is_student_copy() {
            return Vec::new();
        }
        let mut reference = self.folder.reference();
        reference.retain(|file| !file.path.split('/').any(files::is_clutter));
        // What a compiler or the program itself has left beside the sources differs from grader to grader.
        if reference.iter().any(|file| lang::of_file(&file.path).is_some()) {
            reference.retain(|file| lang::of_file(&file.path).is_some());
        }
        if !reference.is_empty() {
            return reference.into_iter().map(|file| file.text).collect();
        }

        let hidden = self.hidden_scenarios();
        let is_hidden = |path: &str| path.rsplit_once('.').is_some_and(|(name, _)| hidden.contains(&name));
        self.folder.files.iter().filter(|(path, _)| is_hidden(path)).map(|(_, bytes)| encoding::decode(bytes)).collect()
    }

    /// Changes with any file of the handout, but not with its encoding or line ends.
    pub fn handout_fingerprint(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for (path, bytes) in self.handout() {
            hasher.update(format!("{path}\0{}\0", encoding::decode(bytes)).as_bytes());
        }
        hasher.finalize().to_hex()[..16].to_owned()
    }
}
