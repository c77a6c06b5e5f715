//! Lazy programs that a lab must not pass.

use anyhow::Result;

use super::lab::ConsoleLab;
use super::play::Player;
use super::record;
use crate::examiners::examiner::Impostor;
use crate::judge::{Flavour, Plan};
use crate::model::source::SourceFile;

/// So many scenarios are tried as the one answer.
const MOST_CONSTANTS: usize = 3;
const ECHO: &str = "import sys\nfor line in sys.stdin:\n    print(line, end='')\n";
const RECITAL: &str = "for at, reply in enumerate(REPLIES):\n    if at:\n        sys.stdin.readline()\n    print(reply, end='')\n\
                       for name, text in FILES:\n    open(name, 'w').write(text)\n";

fn python(about: String, text: String) -> Impostor {
    Impostor { about, files: vec![SourceFile { path: "main.py".to_owned(), text }] }
}

pub fn all(lab: &ConsoleLab, plan: &Plan<'_>) -> Result<Vec<Impostor>> {
    let mut all = vec![
        python("prints nothing".to_owned(), "import sys\nsys.stdin.read()\n".to_owned()),
        python("echoes its input".to_owned(), ECHO.to_owned()),
    ];
    for scenario in lab.scenarios.iter().take(MOST_CONSTANTS) {
        let (replies, files) = if lab.settings.has_free_choices() {
            let reference = &mut *plan.reference.open(Flavour::Program)?;
            let player =
                Player::start(reference, &scenario.script.setup.invocation(0))?.typing(&scenario.script.input)?;
            (player.replies, Vec::new())
        } else {
            let mut transcripts = record::recorded(lab, plan)?.transcripts.iter();
            let Some(transcript) = transcripts.find(|transcript| transcript.scenario == scenario.name) else {
                continue;
            };
            let files = transcript.effects.files.iter().filter_map(|(name, text)| Some((name, text.as_ref()?)));
            (transcript.replies.clone(), files.collect())
        };
        // A JSON list of strings is a Python one too.
        let [replies, files] = [serde_json::to_string(&replies)?, serde_json::to_string(&files)?];
        let text = format!("import sys\nREPLIES = {replies}\nFILES = {files}\n{RECITAL}");
        all.push(python(format!("always answers as in scenario {}", scenario.name), text));
    }
    Ok(all)
}
