//! The files that a student starts from: the lab's `starter` folder, with its `{{blanks}}` filled.

use super::Lab;
use crate::base::{encoding, text};
use crate::lang::{self, Language};
use crate::model::folder::STARTER;
use crate::model::source::SourceFile;

impl Lab {
    /// Each file's path and contents. Without a `language`, the sources in all that the lab accepts.
    pub fn starter(&self, language: Option<&'static dyn Language>) -> Vec<(String, Vec<u8>)> {
        let blanks = self.blanks();
        let languages = language.map_or_else(|| self.languages.clone(), |language| vec![language]);
        let is_wanted = |path: &str| languages.iter().any(|language| language.owns(path));
        let has_own = self.folder.files.keys().any(|path| path.starts_with(STARTER) && is_wanted(path));
        let stand_in = languages.first().filter(|_| !has_own).map(|language| {
            let library = self.lang.wanted.called.first().map(|name| language.empty_library(name));
            library.unwrap_or_else(|| language.starter(&self.lang.java.class))
        });
        let fill = |text: &str| {
            let text =
                stand_in.as_ref().map_or_else(|| text.to_owned(), |own| text.replace("{{class}}.java", &own.path));
            blanks.iter().fold(text, |text, (name, value)| text.replace(&format!("{{{{{name}}}}}"), value))
        };
        let file = |(path, bytes): (&String, &Vec<u8>)| {
            let path = path.strip_prefix(STARTER)?.replace("CLASS", &self.lang.java.class);
            let text = encoding::decode(bytes);
            Some((path, if text.contains("{{") { fill(&text).into_bytes() } else { bytes.clone() }))
        };
        let mut files: Vec<_> = self.folder.files.iter().filter_map(file).collect();
        files.retain(|(path, _)| lang::of_file(path).is_none() || is_wanted(path));
        files.extend(stand_in.map(|own| (own.path, own.text.into_bytes())));
        files
    }

    pub fn starter_sources(&self) -> Vec<SourceFile> {
        let files =
            self.starter(None).into_iter().map(|(path, bytes)| SourceFile { path, text: encoding::decode(&bytes) });
        files.filter(|file| lang::of_file(&file.path).is_some()).collect()
    }

    fn blanks(&self) -> Vec<(&'static str, String)> {
        let rubric = self.rubric.categories.iter().map(|category| format!("{} {}", category.name, category.points));
        let rubric =
            rubric.chain(self.by_hand.iter().map(|item| format!("{} {} (graded by hand)", item.name, item.points)));
        let mut blanks =
            vec![("lab", self.name.clone()), ("class", self.lang.java.class.clone()), ("rubric", text::list(rubric))];
        blanks.extend(self.panel.terms.blanks.clone());
        blanks
    }
}
