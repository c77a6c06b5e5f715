//! Reads a board drawn with bars, in whatever layout.

use crate::judge::text::words::{WordOrNumber, Words};

const BARS: [char; 4] = ['|', '│', '¦', '┃'];

/// What one state's text shows about how a class draws every state.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// Bars in each row that are a frame or a separator, not matches.
    pub frame: i64,
    /// The number of the first pile.
    pub base: i64,
    /// What it calls player 0 and player 1.
    pub names: Option<[WordOrNumber; 2]>,
}

/// With `Red's` read as `Red`.
pub fn tokens(text: &str) -> Vec<WordOrNumber> {
    Words::of(&text.replace("'s", " ").replace("’s", " ")).tokens
}

/// The state that [`Drawing::learn`] is shown.
pub const DISTINCT_PILES: [i64; 3] = [4, 2, 3];

fn bars(line: &str) -> i64 {
    line.matches(BARS).count() as i64
}

/// Puts the first row on a line of its own, where it follows the player on theirs.
pub fn unjoin(text: &str) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    let part = |(at, line): (usize, &&str)| {
        let second = lines.get(at + 1).filter(|next| Words::of(next).numbers.first() == Some(&1) && bars(text) > 0)?;
        let digit = second.find('1')?;
        let start =
            format!("{}0{}", &second[..digit], second[digit + 1..].chars().next().filter(|c| !BARS.contains(c))?);
        let (before, row) = line.split_at(line.rfind(&start)?);
        (before.contains(char::is_numeric)
            && bars(before) == 0
            && Words::of(row).skeleton == Words::of(second).skeleton)
            .then(|| format!("{before}\n{row}"))
    };
    lines
        .iter()
        .enumerate()
        .map(|line| part(line).unwrap_or_else(|| (*line.1).to_owned()))
        .collect::<Vec<_>>()
        .join("\n")
}

impl Drawing {
    /// `texts` are for player 0 and player 1.
    pub fn learn(texts: [&str; 2]) -> Self {
        let texts = texts.map(unjoin);
        // Matches drawn in one unbroken run tell a frame from one bar too many.
        let has_run = |line: &&str, size: i64| line.split(|c| !BARS.contains(&c)).any(|run| bars(run) == size);
        let frame = texts[0]
            .lines()
            .find(|line| has_run(line, DISTINCT_PILES[0]) && line.contains(char::is_numeric))
            .map(|line| bars(line) - DISTINCT_PILES[0]);
        let framed = |frame: &i64| {
            texts[0].lines().any(|line| has_run(&line, DISTINCT_PILES[2]) && bars(line) == DISTINCT_PILES[2] + frame)
        };
        let mut drawing = Self { frame: frame.filter(framed).unwrap_or(0), base: 0, names: None };
        let from_one = Self { base: 1, ..drawing.clone() };
        if drawing.missing_row(&texts[0], &DISTINCT_PILES).is_some()
            && from_one.missing_row(&texts[0], &DISTINCT_PILES).is_none()
        {
            drawing.base = 1;
        }
        let [zero, one] = texts.map(|text| tokens(&text));
        drawing.names = zero.into_iter().zip(one).find(|(a, b)| a != b).map(Into::into);
        drawing
    }

    /// What is wrong with the rows of `text`, if anything.
    pub fn missing_row(&self, text: &str, piles: &[i64]) -> Option<String> {
        let mut lines: Vec<(i64, Vec<i64>)> =
            text.lines().map(|line| (bars(line) - self.frame, Words::of(line).numbers)).collect();
        for (pile, size) in (0..).zip(piles) {
            match lines.iter().position(|(bars, numbers)| bars == size && numbers.contains(&(pile + self.base))) {
                Some(at) => _ = lines.remove(at),
                None => {
                    return Some(format!("no row has the index {pile} and {}", crate::base::text::count(size, "bar")));
                }
            }
        }
        lines
            .iter()
            .any(|(bars, numbers)| *bars > 0 && !numbers.is_empty())
            .then(|| "it has a row for a pile that does not exist".to_owned())
    }

    /// The last board in a program's output, and the lines that are no part of any board.
    /// `rows` remembers the skeleton of a row, by which an empty board is known.
    pub fn read<'a>(&self, output: &'a str, rows: &mut Option<String>) -> (Option<Vec<i64>>, Vec<&'a str>) {
        let lines: Vec<(&str, Words)> =
            output.lines().filter(|line| !line.trim().is_empty()).map(|line| (line, Words::of(line))).collect();
        let (mut board, mut others, mut at) = (None, Vec::new(), 0);
        while let Some((line, first)) = lines.get(at) {
            let is_row = |(index, (line, words)): &(i64, &(&str, Words))| {
                let numbered = words.numbers.first() == Some(&(index + self.base));
                numbered
                    && (bars(line) > 0
                        || words.skeleton.starts_with(&first.skeleton) && *index > 0
                        || rows.as_ref().is_some_and(|row| {
                            words.skeleton.starts_with(row) && row.len() > 1 || words.skeleton == *row
                        }))
            };
            let run: Vec<i64> = (0..)
                .zip(&lines[at..])
                .take_while(is_row)
                .map(|(_, (line, _))| (bars(line) - self.frame).max(0))
                .collect();
            // A first row that is empty is known by the row after it.
            let next_is_row = lines.get(at + 1).is_some_and(|(_, next)| {
                next.skeleton == first.skeleton && next.numbers.first() == Some(&(self.base + 1))
            });
            if run.is_empty()
                && rows.is_none()
                && next_is_row
                && first.numbers.first() == Some(&self.base)
                && lines[at..].iter().any(|(line, _)| bars(line) > 0)
            {
                *rows = Some(first.skeleton.clone());
            } else if run.is_empty() {
                others.push(*line);
                at += 1;
            } else {
                rows.get_or_insert_with(|| first.skeleton.clone());
                at += run.len();
                board = Some(run);
            }
        }
        (board, others)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(row: fn(usize, usize) -> String, piles: &[i64], player: usize) -> String {
        format!("Turn: {player}\n")
            + &piles.iter().enumerate().map(|(pile, size)| row(pile, *size as usize) + "\n").collect::<String>()
    }

    #[test]
    fn any_layout_is_read_but_one_bar_too_many_is_not() {
        type Row = fn(usize, usize) -> String;
        let layouts: [(Row, bool); 6] = [
            (|pile, size| format!("{pile}: {}", "|".repeat(size)), true),
            (|pile, size| format!("Pile {pile} {} ({size})", "| ".repeat(size)), true),
            (|pile, size| format!("| {pile} | {}", "|".repeat(size)), true),
            (|pile, size| format!("{} <- row {pile}", "|".repeat(size)), true),
            (|pile, size| format!("{pile}: {}", "|".repeat(size + 1)), false),
            (|pile, size| format!("{pile}: {}", "| ".repeat(size + 1)), false),
        ];
        for (row, right) in layouts {
            let drawing = Drawing::learn([&draw(row, &DISTINCT_PILES, 0), &draw(row, &DISTINCT_PILES, 1)]);
            let text = draw(row, &[0, 5, 0], 1);
            assert_eq!(drawing.missing_row(&text, &[0, 5, 0]).is_none(), right, "{text}");
            assert_eq!(drawing.read(&text, &mut None).0 == Some(vec![0, 5, 0]), right, "{text}");
        }
    }
}
