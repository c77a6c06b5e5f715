//! The files that a student starts from: the lab's `starter` folder, with its `{{blanks}}` filled.

use super::{Kind, Lab};
use crate::intake::SourceFile;
use crate::reference::Dialogue;
use crate::reference::rules::LastStone;
use crate::reference::stones::{Asks, Stones};
use crate::text;

const FOLDER: &str = "starter/";

impl Lab {
    /// Each file's path and contents.
    pub fn starter(&self) -> Vec<(String, Vec<u8>)> {
        let blanks = self.blanks();
        let fill = |text: &str| {
            blanks.iter().fold(text.to_owned(), |text, (name, value)| text.replace(&format!("{{{{{name}}}}}"), value))
        };
        let file = |(path, bytes): (&String, &Vec<u8>)| {
            let path = path.strip_prefix(FOLDER)?.replace("CLASS", &self.java.class);
            let text = text::decode(bytes);
            Some((path, if text.contains("{{") { fill(&text).into_bytes() } else { bytes.clone() }))
        };
        self.folder.files.iter().filter_map(file).collect()
    }

    pub fn starter_sources(&self) -> Vec<SourceFile> {
        let files = self.starter().into_iter().map(|(path, bytes)| SourceFile { path, text: text::decode(&bytes) });
        files.filter(|file| self.languages.iter().any(|language| file.has_extension(language.extension()))).collect()
    }

    fn blanks(&self) -> Vec<(&'static str, String)> {
        let rubric = self.rubric.iter().map(|category| format!("{} {}", category.name, category.points));
        let mut blanks =
            vec![("lab", self.name.clone()), ("class", self.java.class.clone()), ("rubric", text::list(rubric))];
        if let Kind::Stones(lab) = &self.kind {
            let rules = lab.settings.rules;
            blanks.extend([
                ("method", lab.settings.method.clone()),
                ("piles", rules.piles.to_string()),
                ("max_take", rules.max_take.to_string()),
                ("last_stone", if rules.last_stone == LastStone::Wins { "wins" } else { "loses" }.to_owned()),
                ("sample", sample(Stones::new(lab.settings.clone()), rules.piles as i64)),
            ]);
        }
        blanks
    }
}

/// Two games against the reference, which between them show every line.
fn sample(mut game: Stones, piles: i64) -> String {
    let mut screen = game.start();
    let mut first_game = true;
    // The user always takes one stone, and the second game is just long enough to change the winner.
    let mut last_mover_was_user = false;
    while !game.is_finished() {
        let answer = match game.asks {
            Asks::Stones { pile } if first_game => [3, 1].get(pile).copied().unwrap_or(0) + i64::from(piles == 1),
            Asks::Stones { pile } => i64::from(pile == 0) * (1 + i64::from(last_mover_was_user)),
            Asks::Pile => game.piles.iter().position(|size| *size > 0).unwrap_or(0) as i64,
            Asks::Count { .. } => {
                last_mover_was_user = game.piles.iter().sum::<i64>() == 1;
                1
            }
            Asks::Again | Asks::Nothing => std::mem::take(&mut first_game).into(),
        };
        screen += &format!("{answer}\n{}", game.answer(&answer.to_string()));
    }
    screen.trim_end().to_owned()
}
