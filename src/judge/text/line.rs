//! Splits each line that a program prints into its wording and its results, by what varies from run to run.

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound;

use super::mark::{self, Mark};
use super::printout::Printout;
use super::token::{self, Token};

/// So many of the latest typed words and numbers are looked at as what a line may repeat.
const MOST_ECHOES: usize = 8;
const SHORTEST_RULE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineRole {
    /// It is printed whatever the input.
    Wording,
    /// It holds a result, or is one by being printed.
    Result,
    /// Too few scenarios show it to tell.
    Unknown,
}

/// A number, or a word that was typed or worked out.
#[derive(Clone, Debug)]
pub struct Variable {
    pub token: Token,
    /// It is the same after different input.
    pub is_constant: bool,
    /// It always repeats what was typed so far back.
    pub echoes: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub text: &'a str,
    pub mark: Option<&'a Mark>,
    pub tokens: Vec<Token>,
    /// The words of its wording, folded.
    pub words: Vec<String>,
    /// Those words joined: what the line is called, whatever its results.
    pub form: String,
    pub slots: Vec<Variable>,
    /// Signs and lone letters that are results.
    pub signs: Vec<Token>,
    /// Lines of its layout differ in their signs, even if this one has none.
    pub signs_vary: bool,
    /// Lines of its layout pad numbers with zeros.
    pub is_padded: bool,
    /// No one width explains those zeros, so they were worked out, as `001` is for 100 backwards.
    pub has_stray_zeros: bool,
    /// The program waits at the end of it.
    pub is_prompt: bool,
    /// Every character counts.
    pub is_exact: bool,
    pub role: LineRole,
}

/// The lines of each reply of one run, without the blank ones.
pub type Replies<'a> = Vec<Vec<Line<'a>>>;

impl Line<'_> {
    pub fn has_results(&self) -> bool {
        !self.slots.is_empty() || !self.signs.is_empty() || self.signs_vary
    }

    /// Whether it is a message that at most repeats the input, as `7 is odd` is.
    pub fn works_nothing_out(&self) -> bool {
        self.signs.is_empty() && !self.signs_vary && self.slots.iter().all(|slot| slot.echoes.is_some())
    }

    pub fn count_numbers(&self) -> usize {
        self.slots.iter().filter(|slot| !slot.token.is_word()).count()
    }

    pub fn is_free(&self) -> bool {
        self.mark.is_some_and(|mark| mark.free)
    }

    /// Whether it only leads up to a result that is empty, as `Output:` does.
    pub fn is_bare_label(&self) -> bool {
        self.slots.is_empty()
            && self.signs.is_empty()
            && !self.is_prompt
            && !self.is_exact
            && !self.is_free()
            && self.text.trim_end().ends_with(':')
    }

    pub fn is_optional(&self) -> bool {
        self.mark.is_some_and(|mark| mark.optional)
    }

    /// Whether it is a straight line, as between the rows of a board.
    pub fn is_rule(&self) -> bool {
        let text = self.text.trim();
        text.len() >= SHORTEST_RULE && text.contains(['-', '=', '─']) && text.chars().all(|c| "-=+| ─┼".contains(c))
    }

    /// Whether it draws rather than says: it has no number, and no word but one letter repeated.
    pub fn is_drawing(&self) -> bool {
        self.tokens.iter().all(|token| match token {
            Token::Word(word) => word.chars().all(|letter| word.starts_with(letter)),
            Token::Number(_) => false,
            Token::Sign(_) => true,
        })
    }
}

/// What all lines with the same words and as many slots between them have in common.
struct LinePattern {
    /// The first one's tokens between its words, with `None` for a slot.
    gaps: Vec<Vec<Option<char>>>,
    /// How much of each gap's start and end all share. `None` where they share all of it.
    shared: Vec<Option<(usize, usize)>>,
    slots: Vec<(Option<String>, Vec<usize>)>,
    /// The run and reply of the first, and whether another came after other input.
    first: (usize, usize),
    recurs: bool,
    is_padded: bool,
    /// For each slot, the fewest digits that it has had, and the most that it has had with zeros before them.
    widths: Vec<(usize, usize)>,
}

/// A line cut at its wording.
struct Cut {
    key: String,
    gaps: Vec<Vec<Option<char>>>,
}

/// `is_wording` is asked about a word of a line in a run.
pub fn read<'a>(
    runs: &[(&'a Printout, Vec<&'a Mark>)],
    is_wording: impl Fn(usize, &str, &str) -> bool,
) -> Vec<Replies<'a>> {
    let (mut all, mut cuts, mut layouts) = (Vec::new(), Vec::new(), HashMap::<String, LinePattern>::new());
    let unfinished = runs
        .iter()
        .flat_map(|(run, _)| run.replies.iter().take(run.input.len()))
        .filter_map(|reply| reply.rsplit('\n').next());
    let prompts: BTreeSet<&str> = unfinished
        .filter(|prompt| prompt.contains(char::is_alphabetic) && prompt.trim_end().ends_with(['?', ':', '>']))
        .collect();
    for (run, (printout, marks)) in runs.iter().enumerate() {
        let (mut replies, mut typed) = (Replies::new(), Vec::<String>::new());
        for (at, reply) in printout.replies.iter().enumerate() {
            let line = at.checked_sub(1).and_then(|at| printout.input.get(at));
            let tokens = line.and_then(|line| line.text()).map(token::tokens).unwrap_or_default();
            typed.extend(tokens.iter().filter(|token| !matches!(token, Token::Sign(_))).map(Token::plain));
            let mut lines = Vec::new();
            for text in reply.lines().flat_map(|line| apart(line, &prompts)).filter(|text| !text.trim().is_empty()) {
                let (line, cut) = split(text, mark::find(text, marks), |word| is_wording(run, text, word));
                let layout = layouts.entry(cut.key.clone()).or_insert_with(|| LinePattern::of(&line, &cut, (run, at)));
                let (first_run, first_at) = layout.first;
                layout.recurs |= !layout.recurs && runs[first_run].0.input.get(..first_at) != printout.input.get(..at);
                layout.add(&line, &cut, &typed);
                // A bare number that was typed with zeros before it: whether they stay is the result.
                let is_padded = |typed: &Token| {
                    typed.padding().is_some() && matches!(&line.tokens[..], [only] if only.plain() == typed.plain())
                };
                layout.is_padded |= tokens.iter().any(is_padded);
                lines.push(line);
                cuts.push(cut);
            }
            let waits = at + 1 < printout.replies.len() || !printout.ends;
            let asks = |line: &&mut Line<'_>| !reply.ends_with('\n') || line.text.trim_end().ends_with(['?', ':', '>']);
            lines.last_mut().filter(asks).into_iter().for_each(|line| line.is_prompt = waits);
            replies.push(lines);
        }
        all.push(replies);
    }
    for (line, cut) in all.iter_mut().flatten().flatten().zip(&cuts) {
        layouts[&cut.key].apply(line, cut);
    }
    all
}

/// A prompt whose answer was typed ahead shares its line with what follows.
fn apart<'a>(line: &'a str, prompts: &BTreeSet<&str>) -> [&'a str; 2] {
    let prompt = prompts
        .range::<str, _>((Bound::Unbounded, Bound::Excluded(line)))
        .next_back()
        .filter(|prompt| line.starts_with(**prompt));
    let rest = prompt.map(|prompt| &line[prompt.len()..]).filter(|rest| rest.split_whitespace().nth(1).is_some());
    rest.map_or([line, ""], |rest| [&line[..line.len() - rest.len()], rest])
}

fn split<'a>(text: &'a str, mark: Option<&'a Mark>, is_wording: impl Fn(&str) -> bool) -> (Line<'a>, Cut) {
    let tokens = mark.map_or_else(|| token::tokens(text), |mark| token::tokens(&mark.required(text)));
    let (mut words, mut slots, mut cut) = (Vec::new(), Vec::new(), Cut { key: String::new(), gaps: vec![Vec::new()] });
    for token in &tokens {
        let last = cut.gaps.len() - 1;
        match token {
            Token::Sign(sign) => cut.gaps[last].push(Some(*sign)),
            Token::Word(_) if is_wording(&token.plain()) => {
                cut.key += &format!(" {} ", token.plain());
                cut.gaps.push(Vec::new());
                words.push(token.plain());
            }
            _ => {
                cut.key.push(if token.is_word() { '*' } else { '#' });
                cut.gaps[last].push(None);
                slots.push(Variable { token: token.clone(), is_constant: false, echoes: None });
            }
        }
    }
    let (form, signs, role) = (words.concat(), Vec::new(), LineRole::Result);
    let (signs_vary, is_padded, has_stray_zeros, is_prompt, is_exact) = Default::default();
    let line = Line {
        text,
        mark,
        tokens,
        words,
        form,
        slots,
        signs,
        signs_vary,
        is_padded,
        has_stray_zeros,
        is_prompt,
        is_exact,
        role,
    };
    (line, cut)
}

impl LinePattern {
    fn of(line: &Line<'_>, cut: &Cut, first: (usize, usize)) -> Self {
        let slots = line.slots.iter().map(|slot| (Some(slot.token.plain()), (0..MOST_ECHOES).collect())).collect();
        Self {
            gaps: cut.gaps.clone(),
            shared: vec![None; cut.gaps.len()],
            slots,
            first,
            recurs: false,
            is_padded: false,
            widths: vec![(usize::MAX, 0); line.slots.len()],
        }
    }

    fn add(&mut self, line: &Line<'_>, cut: &Cut, typed: &[String]) {
        for ((first, gap), shared) in self.gaps.iter().zip(&cut.gaps).zip(&mut self.shared).filter(|((a, b), _)| a != b)
        {
            let start = first.iter().zip(gap).take_while(|(a, b)| a == b).count();
            let end = first[start..].iter().rev().zip(gap[start..].iter().rev()).take_while(|(a, b)| a == b).count();
            *shared =
                Some(shared.map_or((start, end), |(old_start, old_end)| (old_start.min(start), old_end.min(end))));
        }
        for ((constant, echoes), slot) in self.slots.iter_mut().zip(&line.slots) {
            let value = slot.token.plain();
            constant.take_if(|constant| *constant != value);
            echoes.retain(|back| typed.iter().nth_back(*back) == Some(&value));
            self.is_padded |= slot.token.padding().is_some();
        }
        for ((fewest, most_padded), slot) in self.widths.iter_mut().zip(&line.slots) {
            *fewest = slot.token.width().map_or(*fewest, |width| width.min(*fewest));
            *most_padded = slot.token.padding().unwrap_or(0).max(*most_padded);
        }
    }

    fn apply(&self, line: &mut Line<'_>, cut: &Cut) {
        let is_opening = self.first.1 == 0;
        for (slot, (constant, echoes)) in line.slots.iter_mut().zip(&self.slots) {
            slot.is_constant = constant.is_some() && (self.recurs || is_opening);
            slot.echoes = echoes.first().copied().filter(|_| self.recurs);
        }
        let is_text = line.slots.iter().filter(|slot| slot.token.is_word()).count() > 1;
        for (gap, shared) in cut.gaps.iter().zip(&self.shared) {
            // Signs within a text that was worked out are part of it, and so are the letters of a line with no words.
            let within =
                gap.iter().position(Option::is_none).zip(gap.iter().rposition(Option::is_none)).filter(|_| is_text);
            let is_result = |(at, sign): &(usize, char)| {
                shared.is_some_and(|(start, end)| *at >= start && at + end < gap.len())
                    || within.is_some_and(|(first, last)| (first..last).contains(at) && !self.recurs)
                    || (sign.is_alphabetic() && line.words.is_empty())
            };
            let signs = gap.iter().enumerate().filter_map(|(at, sign)| Some((at, (*sign)?)));
            line.signs.extend(signs.filter(is_result).map(|(_, sign)| Token::Sign(sign)));
        }
        (line.signs_vary, line.is_padded) = (self.shared.iter().any(Option::is_some), self.is_padded);
        line.has_stray_zeros = self.widths.iter().any(|(fewest, most_padded)| fewest < most_padded);
    }
}
