//! Calls the student's methods, and compares each answer with the reference board's.

use std::collections::BTreeSet;

use anyhow::Result;
use fastrand::Rng;

use super::caller::{GameClass, MethodAnswer};
use super::picture::{DISTINCT_PILES, Drawing};
use super::settings::{Method, MethodCase};
use super::{check, code};
use crate::judge::Replay;
use crate::judge::text::words::WordOrNumber;
use crate::judge::trials::stops;
use crate::model::check::Check;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::input::Input;
use crate::model::library::Library;
use crate::model::subject::Stop;
use crate::reference::matches::Board;
use crate::reference::rules::Move;

/// Draws for each possible size. A generator that gives a bound even half of its fair chance then
/// misses it with a probability below e^-20, or two in a billion.
const DRAWS_PER_SIZE: i64 = 40;
/// A method that has to be stopped this often is not called again.
const MOST_OVERRUNS: usize = 2;

pub fn check_of(method: Method) -> (Check, Code) {
    match method {
        Method::PopulateEmptyBoard => (check::POPULATE, code::WRONG_POPULATE),
        Method::IsValidMove => (check::IS_VALID_MOVE, code::WRONG_IS_VALID_MOVE),
        Method::MakeMove => (check::MAKE_MOVE, code::WRONG_MAKE_MOVE),
        Method::IsGameOver => (check::IS_GAME_OVER, code::WRONG_IS_GAME_OVER),
        Method::ToString => (check::TO_STRING, code::WRONG_TO_STRING),
    }
}

impl MethodCase {
    fn board(&self) -> Board {
        Board { piles: self.piles.clone(), player: self.player }
    }

    fn play(&self) -> Move {
        Move { pile: self.args.first().copied().unwrap_or(0), take: self.args.get(1).copied().unwrap_or(0) }
    }

    /// What a boolean method should return.
    pub fn truth(&self) -> Option<bool> {
        match self.method {
            Method::IsValidMove if self.play().take >= 1 => Some(self.board().is_valid_move(self.play())),
            Method::IsGameOver => Some(self.board().is_game_over()),
            _ => None,
        }
    }

    /// As the lines of a replay: the method, the player, the arguments, and the piles.
    fn to_lines(&self) -> Vec<Input> {
        let numbers = [self.player].into_iter().chain(self.args.iter().copied()).chain(self.piles.iter().copied());
        [Input::Line(self.method.name().to_owned())].into_iter().chain(numbers.map(Input::from)).collect()
    }

    pub fn from_lines(lines: &[Input]) -> Option<Self> {
        let method =
            Method::ALL.into_iter().find(|method| Some(method.name()) == lines.first().map(Input::spelling))?;
        let numbers = lines[1..].iter().map(Input::number).collect::<Option<Vec<i64>>>()?;
        let (args, piles) = numbers.get(1..)?.split_at_checked(method.arity())?;
        Some(Self { piles: piles.to_vec(), player: numbers[0], method, args: args.to_vec() })
            .filter(|call| call.problem().is_none())
    }
}

/// States of 1 to 8 piles, with empty piles, each boundary and bad indexes. Small ones come first.
pub fn generate(method: Method, count: usize, seed: u64) -> Vec<MethodCase> {
    let mut rng = Rng::with_seed(seed);
    let count = if method == Method::PopulateEmptyBoard { count.min(8) } else { count };
    let call = |index: usize| {
        let length = 1 + index * 8 / count;
        let sparse = method == Method::IsGameOver && rng.u8(..4) > 0;
        let most = if index.is_multiple_of(5) { 25 } else { 6 };
        let mut piles: Vec<i64> =
            (0..length).map(|_| if sparse || rng.u8(..5) == 0 { 0 } else { rng.i64(1..=most) }).collect();
        let pile = [0, length - 1, rng.usize(..length)][rng.usize(..3)];
        let (size, last) = (piles[pile], length as i64);
        let take = [1, size, size + 1, (size - 1).max(1), size + 9, 0, -1][rng.usize(..7)];
        let args = match method {
            Method::PopulateEmptyBoard => {
                piles.fill(0);
                let least = [2, 1, 0, 10][index % 4];
                vec![least, least + [1, 2, 3][index % 3]]
            }
            Method::IsValidMove if rng.u8(..4) == 0 => vec![[last, -1, last + 1, -7][rng.usize(..4)], 1],
            Method::IsValidMove => vec![pile as i64, take],
            // Removing fewer than no matches has no one meaning.
            Method::MakeMove => vec![pile as i64, take.max(0)],
            Method::IsGameOver if sparse && rng.bool() => {
                piles[pile] = rng.i64(1..=2);
                Vec::new()
            }
            Method::IsGameOver | Method::ToString => Vec::new(),
        };
        MethodCase { piles, player: rng.i64(0..=1), method, args }
    };
    (0..count).map(call).collect()
}

/// What went wrong, what was expected, and what came instead.
struct WrongAnswer(String, String, String);

/// What a wrong answer gets wrong. Only toString's answer has parts.
#[derive(Clone, Copy, PartialEq)]
pub enum WrongPart {
    Whole,
    Rows,
    Player,
}

pub struct MethodFailure {
    pub finding: Finding,
    pub part: WrongPart,
}

pub struct MethodTester<'a> {
    subject: &'a mut dyn Library,
    target: GameClass,
    seed: u64,
    pub drawing: Drawing,
    overruns: [usize; 5],
    pub requests: usize,
}

impl<'a> MethodTester<'a> {
    pub fn new(subject: &'a mut dyn Library, target: GameClass, callable: &[Method], seed: u64) -> Result<Self> {
        let mut tester = Self { subject, target, seed, drawing: Drawing::default(), overruns: [0; 5], requests: 0 };
        let call = |method: Method, player: i64| MethodCase {
            piles: DISTINCT_PILES.into(),
            player,
            method,
            args: vec![1; method.arity()],
        };
        // A constructor that hangs or exits would otherwise take every method down with it.
        if let Some(method) = callable.iter().copied().find(|method| *method != Method::PopulateEmptyBoard) {
            let stuck = |answers: Vec<MethodAnswer>| {
                answers.iter().all(|answer| matches!(answer.outcome, Err(Stop::Over(_) | Stop::Exited)))
            };
            if stuck(tester.ask(seed, &[call(method, 0)])?) {
                let constructors = std::mem::take(&mut tester.target.constructors);
                if stuck(tester.ask(seed, &[call(method, 0)])?) {
                    tester.target.constructors = constructors;
                }
            }
        }
        if callable.contains(&Method::ToString)
            && let [MethodAnswer { outcome: Ok(zero), .. }, MethodAnswer { outcome: Ok(one), .. }] =
                &tester.ask(seed, &[0, 1].map(|player| call(Method::ToString, player)))?[..]
        {
            tester.drawing = Drawing::learn([zero, one]);
        }
        Ok(tester)
    }

    fn ask(&mut self, seed: u64, calls: &[MethodCase]) -> Result<Vec<MethodAnswer>> {
        self.requests += 1;
        self.target.call(self.subject, seed, calls)
    }

    /// A failure or `None` for each call of one method, as far as the method lets itself be called.
    pub fn examine(&mut self, calls: &[MethodCase]) -> Result<Vec<Option<MethodFailure>>> {
        let mut failures = Vec::new();
        while let Some(call) =
            calls.get(failures.len()).filter(|call| self.overruns[call.method as usize] < MOST_OVERRUNS)
        {
            let rest = &calls[failures.len()..];
            let batch = match call.method {
                Method::PopulateEmptyBoard => {
                    vec![call.clone(); (DRAWS_PER_SIZE * (call.args[1] - call.args[0] + 1)) as usize]
                }
                Method::ToString => rest
                    .iter()
                    .flat_map(|call| [call.clone(), MethodCase { player: 1 - call.player, ..call.clone() }])
                    .collect(),
                _ => rest.to_vec(),
            };
            let answers = self.ask(self.seed, &batch)?;
            self.overruns[call.method as usize] += usize::from(
                answers.len() < batch.len()
                    || answers.iter().any(|answer| matches!(answer.outcome, Err(Stop::Over(_)))),
            );
            let size = match call.method {
                Method::PopulateEmptyBoard => batch.len(),
                Method::ToString => 2,
                _ => 1,
            };
            for (call, answers) in rest.iter().zip(answers.chunks(size)) {
                failures.push(self.judge(call, answers)?);
            }
        }
        Ok(failures)
    }

    fn judge(&mut self, call: &MethodCase, answers: &[MethodAnswer]) -> Result<Option<MethodFailure>> {
        let name = call.method.name();
        let stop = answers.iter().find_map(|answer| answer.outcome.as_ref().err());
        let either = call.method == Method::IsValidMove && call.truth().is_none();
        let cause = stop.and_then(stops::explain);
        let mut part = WrongPart::Whole;
        let mismatch = match stop {
            Some(Stop::Crashed(_) | Stop::Waiting) if either => None,
            Some(stop) => {
                let what = match stop {
                    Stop::Crashed(crash) => format!("throws {}", crash.short_kind()),
                    Stop::Over(_) => "never returns".to_owned(),
                    Stop::Waiting => "reads from the keyboard".to_owned(),
                    Stop::Exited => "ends the program".to_owned(),
                };
                Some(WrongAnswer(
                    format!("{name} {what}."),
                    call.truth().map_or("it returns".to_owned(), |truth| truth.to_string()),
                    format!("it {what}"),
                ))
            }
            None => match call.method {
                Method::PopulateEmptyBoard => self.populated(call, answers)?,
                Method::ToString => self.drawn(call, answers).map(|(wrong, mismatch)| {
                    part = wrong;
                    mismatch
                }),
                Method::MakeMove => moved(call, &answers[0]),
                Method::IsValidMove | Method::IsGameOver => answered(call, &answers[0]),
            },
        };
        let Some(WrongAnswer(message, expected, actual)) = mismatch else { return Ok(None) };
        let mut finding = Finding::fault(check_of(call.method).1, message);
        let arguments: Vec<String> = call.args.iter().map(i64::to_string).collect();
        let parts = [
            ("state:", state(&call.piles, call.player)),
            ("call:", format!("{name}({})", arguments.join(", "))),
            ("expected:", expected),
            ("actual:", actual),
        ];
        for (label, text) in parts {
            let lines = text.lines().chain(text.is_empty().then_some("(no text)")).take(12).enumerate();
            finding.details.extend(lines.map(|(index, line)| {
                format!("{:<10}{}", if index == 0 { label } else { "" }, crate::base::text::shorten(line, 120))
            }));
        }
        finding.replay = Some(Replay { seed: self.seed, lines: call.to_lines(), ..Replay::default() }.to_string());
        if let Some(cause) = cause {
            (finding.file, finding.line, finding.hint) = (cause.file, cause.line, cause.hint);
        }
        Ok(Some(MethodFailure { finding, part }))
    }

    fn populated(&mut self, call: &MethodCase, answers: &[MethodAnswer]) -> Result<Option<WrongAnswer>> {
        let (least, most) = (call.args[0], call.args[1]);
        let mismatch = |what: String, actual: String| {
            Ok(Some(WrongAnswer(
                format!("populateEmptyBoard {what}."),
                format!("each pile at random from {least} to {most}, both included"),
                actual,
            )))
        };
        let boards: Vec<&[i64]> = answers.iter().map(|answer| answer.piles.as_slice()).collect();
        if let Some(board) =
            boards.iter().find(|board| board.is_empty() || board.iter().any(|size| !(least..=most).contains(size)))
        {
            let skipped = (0..board.len()).find(|pile| boards.iter().all(|board| board.get(*pile) == Some(&0)));
            return mismatch(
                skipped.map_or("goes outside its bounds".to_owned(), |pile| format!("never fills pile {pile}")),
                format!("piles = {}", braces(board)),
            );
        }
        if least == most {
            return Ok(None);
        }
        let sizes: BTreeSet<i64> = boards.concat().into_iter().collect();
        let draws = boards.len();
        if let Some(bound) = [most, least]
            .into_iter()
            .find(|bound| !sizes.contains(bound) && sizes.len() > 1 || !sizes.contains(bound) && most - least == 1)
        {
            return mismatch(
                format!("never gives a pile {bound} matches"),
                format!("only {} in {draws} calls", crate::base::text::list(&sizes)),
            );
        }
        let fixed =
            (0..boards[0].len()).find(|pile| boards.iter().all(|board| board.get(*pile) == boards[0].get(*pile)));
        if let Some(pile) = fixed {
            return mismatch(
                "is not random".to_owned(),
                format!("pile {pile} held {} after all {draws} calls", boards[0][pile]),
            );
        }
        if boards.iter().all(|board| board.len() > 1 && board.iter().all(|size| *size == board[0])) {
            return mismatch(
                "gives all piles the same size".to_owned(),
                format!("equal piles after all {draws} calls"),
            );
        }
        // A fixed seed gives different boards within a run, but the same ones in every run.
        let again = self.ask(self.seed + 1, &vec![call.clone(); DRAWS_PER_SIZE as usize])?;
        if again.len() == DRAWS_PER_SIZE as usize
            && again.iter().zip(&boards).all(|(answer, board)| answer.piles == *board)
        {
            return mismatch("is not random".to_owned(), "the same boards every time the program is run".to_owned());
        }
        Ok(None)
    }

    fn drawn(&self, call: &MethodCase, answers: &[MethodAnswer]) -> Option<(WrongPart, WrongAnswer)> {
        let text = |index: usize| answers.get(index).and_then(|answer| answer.outcome.clone().ok()).unwrap_or_default();
        let swapped = self.drawing.names == Some([WordOrNumber::Number(1), WordOrNumber::Number(0)]);
        let is_printed =
            answers.first().is_some_and(|answer| self.drawing.missing_row(&answer.printed, &call.piles).is_none());
        let (part, problem) = match self.drawing.missing_row(&text(0), &call.piles) {
            Some(_) if is_printed => {
                (WrongPart::Rows, "it prints the board, where it should return it as a String".to_owned())
            }
            Some(problem) => (WrongPart::Rows, problem),
            None if self.target.player.is_some() && text(0) == text(1) => {
                (WrongPart::Player, "it is the same for both players".to_owned())
            }
            None if swapped => (WrongPart::Player, "it names the other player".to_owned()),
            None => return None,
        };
        let message = format!("toString does not show the game: {problem}.");
        Some((part, WrongAnswer(message, format!("in any layout,\n{}", call.board()), text(0))))
    }
}

fn braces(piles: &[i64]) -> String {
    format!("{piles:?}").replace('[', "{").replace(']', "}")
}

fn state(piles: &[i64], player: i64) -> String {
    format!("piles = {}, player = {player}", braces(piles))
}

fn answered(call: &MethodCase, answer: &MethodAnswer) -> Option<WrongAnswer> {
    let (name, value) = (call.method.name(), answer.outcome.as_deref().unwrap_or(""));
    if let Some(truth) = call.truth().filter(|truth| truth.to_string() != value) {
        return Some(WrongAnswer(
            format!("{name} returns {value} where it should return {truth}."),
            truth.to_string(),
            value.to_owned(),
        ));
    }
    let changed = (&answer.piles, answer.player) != (&call.piles, call.player);
    changed.then(|| {
        WrongAnswer(
            format!("{name} changes the game, when it should only answer."),
            "the same state".to_owned(),
            state(&answer.piles, answer.player),
        )
    })
}

fn moved(call: &MethodCase, answer: &MethodAnswer) -> Option<WrongAnswer> {
    let mut board = call.board();
    let legal = board.is_valid_move(call.play());
    board.make_move(call.play());
    let message = match (answer.piles == board.piles, legal) {
        (true, _) if (0..=1).contains(&answer.player) => return None,
        (true, _) => "makeMove leaves a player other than 0 or 1.",
        (false, true) => "makeMove does not remove the matches that it is told to.",
        (false, false) => "makeMove does not simply subtract. The handout says that it does not check the move.",
    };
    Some(WrongAnswer(
        message.to_owned(),
        format!("piles = {}", braces(&board.piles)),
        state(&answer.piles, answer.player),
    ))
}
