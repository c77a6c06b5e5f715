//! The referee against thousands of simulated programs, with no JVM.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::examiners::tests::{Console, Simulated, assert_codes, verdict};
use crate::lab::Lab;
use crate::model::check::Observes;
use crate::model::code::Code;
use crate::model::folder::Folder;
use crate::reference::BuiltInSubject;

const ERRORS: &[&str] = &[
    "Illegal move.\n",
    "No! ",
    "\n\nYou can't win like that.\nI win if you keep this up!\n\n",
    "I can't take 4 from pile 2\n",
    "That would leave\nPile 0: -1\nPile 1: 99\n",
    "For example:\nI take 1 from pile 0\nNow you.\n",
    "Cheat and\nI win!\n",
    "Which pile? One that exists. How many stones? One to three.\n",
    "\x1b[31mOops\x1b[0m\r\n",
    "???\n",
];
const PILE_PROMPTS: &[&str] =
    &["Which pile? ", "Try again: ", "Pile with how many stones? 0 or 1: ", "> ", "Play again: "];
const COUNT_PROMPTS: &[&str] =
    &["How many stones? ", "Try again: ", "From pile 0 or 1, take: ", "> ", "Stones for pile 0? "];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    Overdraws,
    SecondCountUnchecked,
    LosesTurn,
    Silent,
    SometimesCheats,
    ThirdGameForgets,
    NamesTheLoser,
    SwapsTheRecord,
    IgnoresTheAnswer,
    Traps,
}

/// A program's own words. `A` and `B` stand for its numbers.
#[derive(Clone, Copy, Debug)]
struct Voice {
    board: &'static str,
    takes: &'static str,
    /// After the computer's win, and after the user's.
    closings: [&'static str; 2],
    record: &'static str,
    again: &'static str,
    yes: &'static str,
}

const HANDOUT: Voice = Voice {
    board: "\nPile 0: A\nPile 1: B\n",
    takes: "\nI take A from pile B\n",
    closings: ["\nI win!\n", "\nYou win.\n"],
    record: "\nI've won A, you've won B.\n",
    again: "Play again (0=no, 1=yes)? ",
    yes: "1",
};
const OWN_VOICES: [Voice; 3] = [
    Voice {
        board: "[A | B]\n",
        takes: "Heap B shrinks by A.\n",
        closings: ["The machine wins.\n", "GG :(\n"],
        record: "You B - CPU A\n",
        again: "More (Y/N)? ",
        yes: "Y",
    },
    Voice {
        board: "A\nB\n",
        takes: "",
        closings: ["You lose!\n", "You beat me! I will win next time.\n"],
        record: "A for me, B for you\n",
        again: "1) Rematch\n2) Leave\n> ",
        yes: "1",
    },
    Voice {
        board: "Left: A\nRight: B\n",
        takes: "I look at pile B.\nI grab A.\n",
        closings: ["Computer won. ", "Player won. "],
        record: "Computer: A\nPlayer: B\n",
        again: "Go on? 0 for yes, 9 for no: ",
        yes: "0",
    },
];

fn fill(text: &str, a: impl ToString, b: impl ToString) -> String {
    text.replace('A', &a.to_string()).replace('B', &b.to_string())
}

/// One way of writing the lab, from among all that findings.md calls correct.
#[derive(Clone, Debug)]
struct Style {
    refuses_bad_pile_at_once: bool,
    refuses_empty_pile_at_once: bool,
    asks_only_count: bool,
    asks_only_pile: bool,
    shows_piles_again: bool,
    errors: [&'static str; 2],
    pile_prompt: &'static str,
    count_prompt: &'static str,
    strategy: u8,
    voice: Voice,
    bug: Option<Bug>,
}

impl Style {
    fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut pick =
            |texts: &[&'static str], usual: bool| texts[if usual && rng.bool() { 0 } else { rng.usize(..texts.len()) }];
        Self {
            errors: [pick(ERRORS, false), pick(ERRORS, false)],
            pile_prompt: pick(PILE_PROMPTS, true),
            count_prompt: pick(COUNT_PROMPTS, true),
            refuses_bad_pile_at_once: rng.bool(),
            refuses_empty_pile_at_once: rng.bool(),
            asks_only_count: rng.bool(),
            asks_only_pile: rng.u8(..5) == 0,
            shows_piles_again: rng.bool(),
            strategy: rng.u8(..3),
            voice: HANDOUT,
            bug: None,
        }
    }
}

/// Written as a student would, apart from the reference, so that it checks the oracle too.
struct Student<'a> {
    style: Style,
    console: &'a mut Console,
}

fn simulated(style: &Style) -> Simulated {
    let style = style.clone();
    Simulated::new(move |console| Student { style: style.clone(), console }.main())
}

impl Student<'_> {
    fn ask(&mut self, prompt: &str) -> Option<i64> {
        self.console.number(prompt)
    }

    fn has(&self, bug: Bug) -> bool {
        self.style.bug == Some(bug)
    }

    fn main(&mut self) -> Option<()> {
        let mut wins = [0, 0];
        for game in 1.. {
            let computer_won = self.play_game()?;
            wins[usize::from(!computer_won)] += i32::from(!(self.has(Bug::ThirdGameForgets) && game == 3));
            let voice = self.style.voice;
            let [first, second] = if self.has(Bug::SwapsTheRecord) { [wins[1], wins[0]] } else { wins };
            self.console.out += voice.closings[usize::from(computer_won == self.has(Bug::NamesTheLoser))];
            self.console.out += &fill(voice.record, first, second);
            let again = self.console.line(voice.again)?;
            self.console.out += "\n";
            if again != voice.yes || self.has(Bug::IgnoresTheAnswer) {
                break;
            }
        }
        self.console.out += "Thanks for playing!\n";
        Some(())
    }

    fn play_game(&mut self) -> Option<bool> {
        let mut piles = [self.ask("Stones for pile 0? ")?, self.ask("Stones for pile 1? ")?];
        loop {
            self.console.out += &fill(self.style.voice.board, piles[0], piles[1]);
            self.user_move(&mut piles)?;
            if piles.iter().all(|size| *size <= 0) {
                return Some(false);
            }
            let moves: Vec<(usize, i64)> =
                (0..2).flat_map(|pile| (1..=piles[pile].min(3)).map(move |take| (pile, take))).collect();
            let (pile, mut take) =
                moves[[0, moves.len() - 1, self.console.rng.usize(..moves.len())][usize::from(self.style.strategy)]];
            if self.has(Bug::SometimesCheats) && self.console.rng.u8(..40) == 0 {
                take = 4;
            }
            piles[pile] -= take;
            self.console.out += &fill(self.style.voice.takes, take, pile);
            if piles.iter().all(|size| *size <= 0) {
                return Some(true);
            }
        }
    }

    fn user_move(&mut self, piles: &mut [i64; 2]) -> Option<()> {
        let style = self.style.clone();
        let (mut kept_pile, mut kept_count) = (None, None);
        for attempt in 0.. {
            let prompts = if attempt == 0 {
                ["Which pile? ", "How many stones? "]
            } else {
                [style.pile_prompt, style.count_prompt]
            };
            let pile = kept_pile.take().or_else(|| self.ask(prompts[0]))?;
            let size = piles.get(pile as usize).copied();
            if !(size.is_none() && style.refuses_bad_pile_at_once
                || size == Some(0) && style.refuses_empty_pile_at_once)
            {
                let count = kept_count.take().or_else(|| self.ask(prompts[1]))?;
                let in_range = (1..=3).contains(&count) || (self.has(Bug::SecondCountUnchecked) && attempt == 1);
                if size.is_some_and(|size| in_range && (count <= size || self.has(Bug::Overdraws))) {
                    piles[pile as usize] -= count;
                    break;
                }
                kept_pile = Some(pile).filter(|_| self.has(Bug::Traps) || (style.asks_only_count && size > Some(0)));
                kept_count = Some(count).filter(|_| style.asks_only_pile && size <= Some(0));
            }
            if !self.has(Bug::Silent) {
                self.console.out += style.errors[attempt % 2];
            }
            if self.has(Bug::LosesTurn) {
                break;
            }
            if style.shows_piles_again {
                self.console.out += &fill(self.style.voice.board, piles[0], piles[1]);
            }
        }
        Some(())
    }
}

fn assert_full_marks(verdict: &Verdict, context: &dyn std::fmt::Debug) {
    assert_codes(verdict, &[], context);
    for check in check::ALL.iter().filter(|check| check.observes == Observes::Runs) {
        assert_eq!(verdict.share(*check), Some(1.0), "{check} for {context:?}");
    }
}

#[test]
fn no_legal_strategy_with_any_allowed_retry_style_gets_a_fault() {
    let mut lab = Lab::open("stones").unwrap();
    lab.explore.runs = 60;
    for seed in 0..60 {
        let style = Style::random(seed);
        assert_full_marks(&verdict(&lab, &mut simulated(&style), seed), &(seed, style));
    }
}

#[test]
fn each_bug_gets_its_own_code_and_no_other_in_every_style() {
    let lab = Lab::open("stones").unwrap();
    for (bug, code) in [
        (Bug::Overdraws, code::ACCEPTS_OVERDRAW),
        (Bug::SecondCountUnchecked, code::ACCEPTS_BAD_COUNT),
        (Bug::LosesTurn, code::BAD_RETRY),
        (Bug::Silent, code::NO_ERROR_MESSAGE),
        (Bug::SometimesCheats, code::COMPUTER_ILLEGAL_MOVE),
        (Bug::ThirdGameForgets, code::WRONG_RECORD),
        (Bug::NamesTheLoser, code::WRONG_WINNER),
        (Bug::IgnoresTheAnswer, code::REPLAY),
    ] {
        for seed in 0..6 {
            let mut style = Style { bug: Some(bug), errors: [ERRORS[0], ERRORS[2]], ..Style::random(seed) };
            if bug == Bug::Silent {
                (style.pile_prompt, style.count_prompt) = (PILE_PROMPTS[0], COUNT_PROMPTS[0]);
            }
            let verdict = verdict(&lab, &mut simulated(&style), seed);
            assert_codes(&verdict, &[code], &style);
        }
    }
}

#[track_caller]
fn assert_in_voice(voice: Voice, bug: Option<Bug>, codes: &[Code]) -> Verdict {
    let mut lab = Lab::open("stones").unwrap();
    lab.explore.runs = 40;
    let style =
        Style { voice, bug, errors: [ERRORS[0], ERRORS[2]], refuses_bad_pile_at_once: false, ..Style::random(3) };
    let mut verdict = verdict(&lab, &mut simulated(&style), 0);
    verdict.findings.retain(|finding| finding.code != code::FORMAT);
    assert_codes(&verdict, codes, &style);
    verdict
}

#[test]
fn a_programs_own_words_cost_only_format_and_hide_no_bug() {
    for voice in OWN_VOICES {
        assert_in_voice(voice, None, &[]);
        assert_in_voice(voice, Some(Bug::Overdraws), &[code::ACCEPTS_OVERDRAW]);
        assert_in_voice(voice, Some(Bug::SwapsTheRecord), &[code::WRONG_RECORD]);
        assert_in_voice(voice, Some(Bug::ThirdGameForgets), &[code::WRONG_RECORD]);
        assert_in_voice(voice, Some(Bug::IgnoresTheAnswer), &[code::REPLAY]);
        assert_in_voice(voice, Some(Bug::Traps), &[code::BAD_RETRY]);
    }
    assert_in_voice(OWN_VOICES[2], Some(Bug::NamesTheLoser), &[code::WRONG_WINNER]);
}

#[test]
fn closing_lines_that_no_keyword_explains_are_one_question() {
    let verdict = assert_in_voice(Voice { closings: ["GG :)\n", "GG :(\n"], ..HANDOUT }, None, &[code::UNREADABLE]);
    assert_eq!(verdict.findings[0].message, "Does `GG :(` say that the user won?");
}

#[test]
fn an_unknown_question_before_the_game_is_a_question_and_a_name_is_given() {
    let lab = Lab::open("stones").unwrap();
    for (is_name, code) in [(true, code::FORMAT), (false, code::UNREADABLE)] {
        let mut program = Simulated::new(move |console| {
            if is_name { console.line("Who are you? ").map(drop) } else { console.number("Level? ").map(drop) }?;
            Student { style: Style::random(1), console }.main()
        });
        assert_codes(&verdict(&lab, &mut program, 0), &[code], &is_name);
    }
}

#[test]
fn the_reference_earns_full_marks_under_any_rules() {
    for (piles, max_take, last_stone) in
        [(2, 3, "wins"), (3, 2, "loses"), (4, 5, "loses"), (8, 1, "wins"), (1, 4, "loses")]
    {
        let mut folder = Folder::open("stones").unwrap();
        let rules = format!("piles = {piles}\nmax_take = {max_take}\nlast_stone = \"{last_stone}\"");
        let settings = String::from_utf8(folder.files["lab.toml"].clone()).unwrap();
        folder.files.insert(
            "lab.toml".into(),
            settings.replace("piles = 2\nmax_take = 3\nlast_stone = \"wins\"", &rules).into(),
        );
        folder.files.retain(|name, _| piles > 1 || name == "lab.toml");
        let lab = Lab::load(folder).unwrap();
        let verdict = verdict(&lab, &mut BuiltInSubject::new(lab.built_in_reference().unwrap()), 0);
        assert_full_marks(&verdict, &rules);
        assert!(verdict.runs >= 200 + lab.panel.scenarios().len());
    }
}

#[test]
fn the_exploration_covers_every_small_position_and_order_of_winners() {
    let lab = Lab::open("stones").unwrap();
    let settings: Settings = lab.folder.toml("lab.toml").parse_table("stones").unwrap();
    let scripts = explore::scripts(&settings.rules, lab.explore.runs, 7);
    let games: Vec<_> = scripts
        .iter()
        .filter_map(|script| if let Script::Games(games) = script { Some(games) } else { None })
        .collect();
    for position in 1..49 {
        assert!(games.iter().any(|games| games[0].piles == [position / 7, position % 7]), "{position}");
    }
    let orders: BTreeSet<Vec<i64>> = games
        .iter()
        .filter(|games| games.len() == 4)
        .map(|games| games.iter().map(|game| game.piles.iter().sum()).collect())
        .collect();
    assert_eq!(orders.len(), 16);
}
