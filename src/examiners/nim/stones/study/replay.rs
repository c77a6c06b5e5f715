//! Learns how to answer the replay question: in the form that it offers, or else in one that it obeys.

use anyhow::Result;

use super::Study;
use crate::judge::text::words::{WordOrNumber, Words};
use crate::model::input::Input;
use crate::reference::rules::Player;
use crate::reference::wording::Line;

/// No, then yes.
type NoAndYes = [String; 2];

const USUAL: [[&str; 2]; 4] = [["0", "1"], ["n", "y"], ["no", "yes"], ["false", "true"]];

impl Study<'_, '_> {
    /// `endings` are the replies that ended a game won by the computer, and one won by the user.
    pub(super) fn learn_answers(&mut self, endings: [Option<&str>; 2]) -> Result<()> {
        let Some(side) = endings.iter().position(Option::is_some) else { return Ok(()) };
        let (own, other) = (endings[side].unwrap_or(""), endings[1 - side].unwrap_or(""));
        if self.dialect.asks(own) != Some(Line::AskAgain) || self.dialect.is_lab_question(own) {
            return Ok(());
        }
        // The question is what both endings close with. It may be a menu of several lines.
        let shared = own.trim_end().lines().rev().zip(other.trim_end().lines().rev()).take_while(|(a, b)| a == b);
        let lines: Vec<&str> = own.trim_end().lines().collect();
        let candidates = candidates(&lines[lines.len().saturating_sub(shared.count().max(1))..].join("\n"));
        let game = self.games_won_by(&[[Player::Computer, Player::User][side]]);
        let mut chosen = candidates.first();
        for answers in candidates.iter().filter(|_| candidates.len() > 1) {
            let mut restarts = |answer: &String| {
                let probe = self.probe(game.iter().cloned().chain([Input::Line(answer.clone())]))?;
                let asks = probe.after(game.len() + 1).and_then(|output| self.dialect.asks(output));
                anyhow::Ok((asks == Some(Line::AskStones), probe.waits_after(game.len() + 1) && asks.is_some()))
            };
            if restarts(&answers[1])?.0 && !restarts(&answers[0])?.1 {
                chosen = Some(answers);
                break;
            }
        }
        chosen.into_iter().for_each(|answers| self.dialect.answers = answers.clone().map(Input::Line));
        Ok(())
    }
}

/// The one pair of answers that a question clearly offers, or else all that are worth trying.
fn candidates(question: &str) -> Vec<NoAndYes> {
    let words = Words::of(question);
    let meaning = |token: &WordOrNumber| match token {
        WordOrNumber::Word(word) if ["y", "yes", "true"].contains(&word.as_str()) => Some(true),
        WordOrNumber::Word(word) if ["n", "no", "false"].contains(&word.as_str()) => Some(false),
        _ => None,
    };
    let telling: Vec<&WordOrNumber> =
        words.tokens.iter().filter(|token| token.number().is_some() || meaning(token).is_some()).collect();
    let paired = |a: &WordOrNumber, b: &WordOrNumber| a.number().zip(meaning(b)).or_else(|| b.number().zip(meaning(a)));
    if let [.., a, b, c, d] = telling[..]
        && let Some(((first, is_yes), (second, _))) =
            paired(a, b).zip(paired(c, d)).filter(|(x, y)| x.0 != y.0 && x.1 != y.1)
    {
        return vec![if is_yes { [second, first] } else { [first, second] }.map(|number| number.to_string())];
    }
    // Spelt as offered, since a program may insist on its capitals.
    let spelt: Vec<&str> =
        question.split(|c: char| !c.is_alphanumeric() && c != '/').filter(|word| !word.is_empty()).collect();
    let says = |yes: bool| {
        let words = spelt.iter().flat_map(|word| word.split('/'));
        words.filter(move |word| meaning(&WordOrNumber::Word(word.to_lowercase())) == Some(yes)).map(str::to_owned)
    };
    let slashed =
        spelt.iter().rev().find_map(|word| word.split_once('/')).map(|(yes, no)| [no, yes].map(str::to_owned));
    let numbered = words.numbers.last_chunk::<2>().map(|pair| pair.map(|number| number.to_string()));
    let offered = says(false).next().zip(says(true).next()).map(NoAndYes::from);
    let either_way = slashed.into_iter().chain(numbered).flat_map(|[a, b]| [[a.clone(), b.clone()], [b, a]]);
    match offered {
        Some(offered) => vec![offered.clone(), offered.map(|word| word.to_lowercase())],
        None => USUAL
            .into_iter()
            .take(1)
            .map(|pair| pair.map(str::to_owned))
            .chain(either_way)
            .chain(USUAL[1..].iter().map(|pair| pair.map(str::to_owned)))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_that_says_what_to_type_is_taken_at_its_word() {
        for (question, no, yes) in [
            ("Again (y/n)? ", "n", "y"),
            ("Type YES or NO: ", "NO", "YES"),
            ("Again? 1 for yes, 2 for no", "2", "1"),
            ("Again?\n0) Yes\n1) No\n> ", "1", "0"),
            ("yes(7) or no(3)", "3", "7"),
        ] {
            assert_eq!(candidates(question)[0], [no, yes], "{question}");
            assert!(candidates(question).len() <= 2, "{question}");
        }
    }

    #[test]
    fn other_offers_are_tried_both_ways_round() {
        assert!(candidates("Nochmal (j/n)?").contains(&["n".into(), "j".into()]));
        assert!(candidates("1) Rematch 2) Leave").contains(&["2".into(), "1".into()]));
    }
}
