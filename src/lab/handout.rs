//! The part of a lab that students may have.

use super::Lab;
use super::folder::SETTINGS_FILE;
use crate::text;

impl Lab {
    pub fn shown_scenarios(&self) -> Vec<&str> {
        self.scenarios().into_iter().filter(|scenario| !scenario.hidden).map(|scenario| scenario.name).collect()
    }

    /// Only what is known to be for students: the folder may hold solutions under any name.
    pub fn handout(&self) -> Vec<(&str, &[u8])> {
        let shown = self.shown_scenarios();
        let is_shown =
            |(name, extension): (&str, &str)| shown.contains(&name) && extension.eq_ignore_ascii_case("toml");
        let is_public = |path: &String| {
            path == SETTINGS_FILE
                || path.starts_with("starter/")
                || self.java.provided.contains(path)
                || path.rsplit_once('.').is_some_and(is_shown)
        };
        let files = self.folder.files.iter().filter(|(path, _)| is_public(path));
        files.map(|(path, bytes)| (path.as_str(), bytes.as_slice())).collect()
    }

    /// Changes with any file of the handout, but not with its encoding or line ends.
    pub fn handout_fingerprint(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for (path, bytes) in self.handout() {
            hasher.update(format!("{path}\0{}\0", text::decode(bytes)).as_bytes());
        }
        hasher.finalize().to_hex()[..16].to_owned()
    }
}
