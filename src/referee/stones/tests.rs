//! The referee against thousands of simulated programs, with no JVM.

use std::collections::BTreeSet;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use fastrand::Rng;

use super::*;
use crate::lab::folder::Folder;
use crate::lab::{Kind, Lab};
use crate::program::{Reply, Stop};
use crate::reference::Oracle;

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
            bug: None,
        }
    }
}

/// Written as a student would, apart from the reference, so that it checks the oracle too.
struct Student {
    style: Style,
    rng: Rng,
    out: String,
    replies: Sender<Reply>,
    lines: Receiver<String>,
}

impl Student {
    fn ask(&mut self, prompt: &str) -> Option<i64> {
        let output = std::mem::take(&mut self.out) + prompt;
        self.replies.send(Reply::new(output, Stop::Waiting)).ok()?;
        self.lines.recv().ok()?.parse().ok()
    }

    fn has(&self, bug: Bug) -> bool {
        self.style.bug == Some(bug)
    }

    fn main(&mut self) -> Option<()> {
        let mut wins = [0, 0];
        for game in 1.. {
            let computer_won = self.play_game()?;
            wins[usize::from(!computer_won)] += i32::from(!(self.has(Bug::ThirdGameForgets) && game == 3));
            self.out += if computer_won { "\nI win!\n" } else { "\nYou win.\n" };
            self.out += &format!("\nI've won {}, you've won {}.\n", wins[0], wins[1]);
            let again = self.ask("Play again (0=no, 1=yes)? ")?;
            self.out += "\n";
            if again == 0 {
                break;
            }
        }
        self.out += "Thanks for playing!\n";
        Some(())
    }

    fn play_game(&mut self) -> Option<bool> {
        let mut piles = [self.ask("Stones for pile 0? ")?, self.ask("Stones for pile 1? ")?];
        loop {
            self.out += &format!("\nPile 0: {}\nPile 1: {}\n", piles[0], piles[1]);
            self.user_move(&mut piles)?;
            if piles.iter().all(|size| *size <= 0) {
                return Some(false);
            }
            let moves: Vec<(usize, i64)> =
                (0..2).flat_map(|pile| (1..=piles[pile].min(3)).map(move |take| (pile, take))).collect();
            let (pile, mut take) =
                moves[[0, moves.len() - 1, self.rng.usize(..moves.len())][usize::from(self.style.strategy)]];
            if self.has(Bug::SometimesCheats) && self.rng.u8(..40) == 0 {
                take = 4;
            }
            piles[pile] -= take;
            self.out += &format!("\nI take {take} from pile {pile}\n");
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
                kept_pile = Some(pile).filter(|_| style.asks_only_count && size > Some(0));
                kept_count = Some(count).filter(|_| style.asks_only_pile && size <= Some(0));
            }
            if !self.has(Bug::Silent) {
                self.out += style.errors[attempt % 2];
            }
            if self.has(Bug::LosesTurn) {
                break;
            }
            if style.shows_piles_again {
                self.out += &format!("\nPile 0: {}\nPile 1: {}\n", piles[0], piles[1]);
            }
        }
        Some(())
    }
}

struct Simulated {
    style: Style,
    running: Option<(Sender<String>, Receiver<Reply>)>,
}

impl Program for Simulated {
    fn start(&mut self, seed: u64) -> Result<Reply> {
        let ((keyboard, lines), (replies, screen)) = (channel(), channel());
        let mut student =
            Student { style: self.style.clone(), rng: Rng::with_seed(seed), out: String::new(), replies, lines };
        thread::spawn(move || {
            student.main();
            let _ = student.replies.send(Reply::new(student.out, Stop::Exited));
        });
        Ok(self.running.insert((keyboard, screen)).1.recv()?)
    }

    fn send(&mut self, line: &str) -> Result<Reply> {
        let (keyboard, screen) = self.running.as_ref().unwrap();
        keyboard.send(line.to_owned())?;
        Ok(screen.recv()?)
    }
}

fn verdict(lab: &Lab, program: &mut dyn Program, seed: u64) -> Verdict {
    let Kind::Stones(stones) = &lab.kind else { panic!("not a stones lab") };
    judge(stones, &Brief { lab, seed, selection: &Selection::All, warm: true, watched: false }, program).unwrap()
}

fn assert_full_marks(verdict: &Verdict, context: &dyn std::fmt::Debug) {
    assert!(
        verdict.findings.is_empty(),
        "{context:?}\n{:?}",
        verdict.findings.iter().map(|f| (f.code, &f.message, &f.input)).collect::<Vec<_>>()
    );
    for check in check::STONES.iter().filter(|check| !check::needs_java(check)) {
        assert_eq!(verdict.credits.get(*check).map(|credit| credit.share), Some(1.0), "{check} for {context:?}");
    }
}

#[test]
fn no_legal_strategy_with_any_allowed_retry_style_gets_a_fault() {
    let mut lab = Lab::open("stones").unwrap();
    lab.explore.runs = 60;
    for seed in 0..60 {
        let style = Style::random(seed);
        assert_full_marks(&verdict(&lab, &mut Simulated { style: style.clone(), running: None }, seed), &(seed, style));
    }
}

#[test]
fn each_bug_gets_its_own_code_and_no_other_in_every_style() {
    let lab = Lab::open("stones").unwrap();
    for (bug, code) in [
        (Bug::Overdraws, Code::AcceptsOverdraw),
        (Bug::SecondCountUnchecked, Code::AcceptsBadCount),
        (Bug::LosesTurn, Code::BadRetry),
        (Bug::Silent, Code::NoErrorMessage),
        (Bug::SometimesCheats, Code::ComputerIllegalMove),
        (Bug::ThirdGameForgets, Code::WrongRecord),
    ] {
        for seed in 0..6 {
            let mut style = Style { bug: Some(bug), errors: [ERRORS[0], ERRORS[2]], ..Style::random(seed) };
            if bug == Bug::Silent {
                (style.pile_prompt, style.count_prompt) = (PILE_PROMPTS[0], COUNT_PROMPTS[0]);
            }
            let verdict = verdict(&lab, &mut Simulated { style: style.clone(), running: None }, seed);
            let found: Vec<_> =
                verdict.findings.iter().map(|finding| (finding.code, &finding.message, &finding.input)).collect();
            assert_eq!(
                found.iter().map(|found| found.0).collect::<BTreeSet<_>>(),
                [code].into(),
                "{style:?} {found:?}"
            );
        }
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
        let verdict = verdict(&lab, &mut Oracle::new(&lab.kind), 0);
        assert_full_marks(&verdict, &rules);
        assert!(verdict.runs >= 200 + lab.scenarios().len());
    }
}

#[test]
fn the_exploration_covers_every_small_position_and_order_of_winners() {
    let lab = Lab::open("stones").unwrap();
    let Kind::Stones(stones) = &lab.kind else { panic!("not a stones lab") };
    let scripts = explore::scripts(&stones.settings.rules, lab.explore.runs, 7);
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
