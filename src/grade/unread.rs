//! Asks a person about whatever was not graded, where it may hold a better program than the one that was.

use super::Grader;
use super::choose::{LEAST_SHARE_OF_AN_ATTEMPT, Tryout};
use crate::base::encoding;
use crate::model::source::{Document, Submission};

impl Grader<'_> {
    /// `graded` is `None` where there is no program.
    pub(super) fn question_on_unread(&self, submission: &Submission, graded: Option<&Tryout<'_>>) -> Option<String> {
        if graded.is_some_and(Tryout::is_faultless) {
            return None;
        }
        if let Some(refusal) = submission.refused.first() {
            return Some(format!("{refusal}. Does it hold the program?"));
        }
        let starter = self.lab.starter(None);
        let handed_out =
            starter.iter().map(|(path, _)| path).chain(self.lab.lang.provided.iter().map(|file| &file.path));
        let name = |path: &str| path.rsplit('/').next().unwrap_or("").to_owned();
        let handed_out: Vec<String> = handed_out.map(|path| name(path)).collect();
        let is_handed_out = |document: &&Document| match &document.code {
            Some(code) => starter.iter().any(|(_, bytes)| bare(&encoding::decode(bytes)) == bare(code)),
            None => handed_out.contains(&name(&document.path)),
        };
        let documents = || submission.documents.iter().filter(|document| !is_handed_out(document));
        // A report often lists the very program that comes with it.
        let sources = graded.map_or(&[][..], |trial| &trial.candidate.program.sources);
        let is_listing = |code: &String| sources.iter().any(|source| bare(code).contains(&bare(&source.text)));
        let siblings = self.lab.languages.iter().filter_map(|language| language.traits().sibling);
        let siblings: Vec<_> = siblings.filter(|sibling| !self.lab.languages.contains(sibling)).collect();
        let misnamed = submission.files.iter().filter(|file| siblings.iter().any(|sibling| sibling.compiles(file)));
        let code = documents().filter_map(|document| Some((&document.path, document.code.as_ref()?)));
        if let Some((path, _)) =
            code.chain(misnamed.map(|file| (&file.path, &file.text))).find(|(_, code)| !is_listing(code))
        {
            return Some(format!(
                "{path} holds code, but is not a source file for this lab. Is that code the program?"
            ));
        }
        // So many hand in a report or a picture that these count only beside work that is not for this lab.
        let is_for_this_lab =
            graded.is_some_and(|trial| trial.candidate.echoes > 0 || trial.share >= LEAST_SHARE_OF_AN_ATTEMPT);
        let unseen = documents().find(|document| document.code.is_none()).filter(|_| !is_for_this_lab)?;
        Some(format!("{} is not a source file, and was not read. Does it hold the program?", unseen.path))
    }
}

/// Without spacing, and with the plain quotes that a word processor curls.
fn bare(text: &str) -> String {
    text.split_whitespace().collect::<String>().replace(['“', '”'], "\"").replace(['‘', '’'], "'")
}
