//! What all of a lab's printouts together tell: which of the reference's lines are results, and which are wording.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use schemars::JsonSchema;
use serde::Deserialize;

use super::line::{self, Line, LineRole, Replies};
use super::literals::Literals;
use super::mark::Mark;
use super::printout::Printout;
use super::token::{Token, words};

/// Beyond this many kinds of line in one place, they are data rather than messages to choose between.
const MOST_RIVALS: usize = 32;

/// Which differences from the reference fail a scenario.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    /// Those in what changes with the input. The others cost format points.
    #[default]
    Results,
    /// The same, but letter case is format even in a word that was read or worked out.
    ResultsInAnyCase,
    /// All that show on a screen, apart from what marks leave to the student.
    Exact,
}

pub struct Survey<'a> {
    pub runs: Vec<Replies<'a>>,
    pub forms: BTreeMap<String, LineForm<'a>>,
    /// The words that each run types or works out.
    pub own_words: Vec<HashSet<String>>,
    /// The letter case of a word that was worked out is known to matter.
    pub knows_source: bool,
    /// The forms that follow each form.
    successors: HashMap<String, Vec<String>>,
}

/// All lines with the same wording.
pub struct LineForm<'a> {
    pub example: Line<'a>,
    /// The run and the reply of each.
    replies: Vec<(usize, usize)>,
    follows: BTreeSet<String>,
    always_prompts: bool,
    /// Some reply has it more than once, as with the items of a list.
    pub repeats: bool,
    pub signs: HashSet<Vec<Token>>,
}

/// In how many runs each word is printed without being one of the run's own.
pub fn count_printed<'a>(runs: impl Iterator<Item = (&'a Printout, &'a HashSet<String>)>) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for (printout, own) in runs {
        let printed: HashSet<String> = printout.lines().flat_map(words).filter(|word| !own.contains(word)).collect();
        printed.into_iter().for_each(|word| *counts.entry(word).or_default() += 1);
    }
    counts
}

impl<'a> Survey<'a> {
    pub fn of(runs: &[(&'a Printout, Vec<&'a Mark>)], literals: Option<&Literals>, compare: Compare) -> Self {
        let typed =
            |printout: &Printout| printout.input.iter().filter_map(|line| line.text()).flat_map(words).collect();
        let mut own_words: Vec<HashSet<String>> = runs.iter().map(|(printout, _)| typed(printout)).collect();
        let printed = count_printed(runs.iter().map(|run| run.0).zip(&own_words));
        let openings = runs.iter().filter(|(run, _)| !run.input.is_empty()).filter_map(|(run, _)| run.replies.first());
        let opening: HashSet<String> = openings.flat_map(|reply| words(reply)).collect();
        let is_literal = |text: &str| literals.is_some_and(|literals| literals.lines.contains(text.trim()));
        let lines = line::read(runs, |_, text, word| {
            let untyped = printed.get(word).copied().unwrap_or(0);
            let is_spelt = literals.map_or(untyped > 1, |literals| untyped > 0 && literals.words.contains(word));
            is_spelt || opening.contains(word) || is_literal(text)
        });
        for (own, replies) in own_words.iter_mut().zip(&lines) {
            let slots = replies.iter().flatten().flat_map(|line| &line.slots);
            own.extend(slots.filter(|slot| slot.token.is_word()).map(|slot| slot.token.plain()));
        }
        let (forms, successors) = Default::default();
        let mut survey = Self { runs: lines, forms, own_words, knows_source: literals.is_some(), successors };
        survey.drop_fixed_numbers(runs, is_literal);
        survey.find_empty_results();
        survey.collect_forms();
        survey.assign_roles(runs);
        survey.find_pictures(runs);
        for line in survey.runs.iter_mut().flatten().flatten() {
            let is_exact = line.mark.is_some_and(|mark| mark.result) || compare == Compare::Exact;
            (line.role, line.is_exact) = match line.mark {
                Some(Mark { wording: true, .. }) => (LineRole::Wording, false),
                Some(Mark { free: true, .. }) => (LineRole::Result, false),
                _ if is_exact => (LineRole::Result, true),
                _ => (line.role, line.is_exact),
            };
            survey.forms.entry(line.form.clone()).and_modify(|form| form.example.role = line.role);
        }
        survey
    }

    /// Numbers that no input changes are wording, in a line that is spelt out, comes first, or counts its prompts.
    fn drop_fixed_numbers(&mut self, runs: &[(&Printout, Vec<&Mark>)], is_literal: impl Fn(&str) -> bool) {
        let (mut prompts, mut varying) = (HashMap::new(), HashSet::new());
        for (at, line) in self
            .runs
            .iter()
            .flat_map(|replies| replies.iter().enumerate())
            .filter_map(|(at, lines)| Some((at, lines.last()?)))
        {
            let (text, count) = prompts.entry((line.form.clone(), at)).or_insert((line.text, 0));
            *count += 1;
            varying.extend((*text != line.text).then(|| line.form.clone()));
        }
        let counting: HashSet<String> = prompts
            .into_iter()
            .filter(|((form, at), (_, count))| *at > 0 && *count > 1 && !varying.contains(form))
            .map(|((form, _), _)| form)
            .collect();
        let opening: HashSet<&str> = runs
            .iter()
            .filter(|(run, _)| !run.input.is_empty())
            .flat_map(|(run, _)| run.replies.iter().take(1).flat_map(|reply| reply.lines()))
            .collect();
        let has_rival = self.runs.iter().flatten().flatten().fold(HashMap::new(), |mut texts, line| {
            let (first, differs) = texts.entry(line.form.clone()).or_insert((line.text, false));
            *differs |= *first != line.text;
            texts
        });
        for line in self.runs.iter_mut().flatten().flatten() {
            let is_fixed = !has_rival[&line.form].1 && (is_literal(line.text) || opening.contains(line.text));
            if is_fixed || (line.is_prompt && !line.form.is_empty() && counting.contains(&line.form)) {
                line.slots.clear();
            }
        }
    }

    /// Where a label has a number after other input, it is a result that it has none, as in `Average: -`.
    fn find_empty_results(&mut self) {
        let is_label = |line: &Line<'_>| !line.form.is_empty() && !line.is_prompt;
        let lines = self.runs.iter().flatten().flatten();
        let numbered = lines.filter(|line| is_label(line) && line.count_numbers() > 0 && !line.works_nothing_out());
        let numbered: HashSet<String> = numbered.map(|line| line.form.clone()).collect();
        for line in self.runs.iter_mut().flatten().flatten() {
            line.signs_vary |= is_label(line) && line.slots.is_empty() && numbered.contains(&line.form);
        }
    }

    fn collect_forms(&mut self) {
        for (run, replies) in self.runs.iter().enumerate() {
            let mut previous = "^";
            for (at, line) in
                replies.iter().enumerate().flat_map(|(at, lines)| lines.iter().map(move |line| (at, line)))
            {
                let form = self.forms.entry(line.form.clone()).or_insert_with(|| LineForm {
                    example: line.clone(),
                    replies: Vec::new(),
                    follows: BTreeSet::new(),
                    always_prompts: true,
                    repeats: false,
                    signs: HashSet::new(),
                });
                form.repeats |= form.replies.last() == Some(&(run, at));
                form.replies.extend((form.replies.last() != Some(&(run, at))).then_some((run, at)));
                form.always_prompts &= line.is_prompt;
                form.signs.insert(line.signs.clone());
                if form.follows.insert(previous.to_owned()) {
                    self.successors.entry(previous.to_owned()).or_default().push(line.form.clone());
                }
                previous = &line.form;
            }
        }
    }

    /// A line with no results in it is wording if its coming tells nothing that the other lines do not.
    fn assign_roles(&mut self, runs: &[(&Printout, Vec<&Mark>)]) {
        let with_results: HashSet<&[(usize, usize)]> =
            self.forms.values().filter(|form| form.example.has_results()).map(|form| &form.replies[..]).collect();
        let endings: Vec<(usize, usize)> = runs
            .iter()
            .enumerate()
            .filter(|(_, (run, _))| run.ends)
            .map(|(at, (run, _))| (at, run.input.len()))
            .collect();
        let role = |form: &LineForm<'_>| {
            let opens = form.replies.iter().any(|(run, at)| *at == 0 && !runs[*run].0.input.is_empty());
            let comes_once_each = form.replies.iter().map(|(run, _)| *run).eq(0..runs.len())
                || (form.replies == endings && endings.len() > 1);
            match (
                opens || form.always_prompts || form.example.words.is_empty(),
                comes_once_each || with_results.contains(&form.replies[..]),
            ) {
                (true, _) => LineRole::Wording,
                (_, true) if runs.len() == 1 => LineRole::Unknown,
                (_, true) => LineRole::Wording,
                _ => LineRole::Result,
            }
        };
        let roles: HashMap<String, LineRole> =
            self.forms.iter().map(|(name, form)| (name.clone(), role(form))).collect();
        // Where nothing at all depends on the input, the fixed text is what the lab is about.
        let is_all_fixed = with_results.is_empty() && !roles.values().any(|role| *role == LineRole::Result);
        for line in self.runs.iter_mut().flatten().flatten() {
            line.role = if line.has_results() || (is_all_fixed && !line.is_prompt) {
                LineRole::Result
            } else {
                roles[&line.form]
            };
        }
    }

    /// Lines of signs are a picture if other input draws another in their place, and else a rule or a frame.
    fn find_pictures(&mut self, runs: &[(&Printout, Vec<&Mark>)]) {
        let mut blocks = HashMap::<String, Vec<(bool, &mut [Line<'a>])>>::new();
        for (replies, (printout, _)) in self.runs.iter_mut().zip(runs) {
            let mut previous = String::new();
            for (at, lines) in replies.iter_mut().enumerate() {
                let is_drawn = |line: &Line<'_>| line.is_drawing() && !(line.is_prompt && line.tokens.len() <= 3);
                for block in lines.chunk_by_mut(|a, b| is_drawn(a) && is_drawn(b)) {
                    if is_drawn(&block[0]) {
                        blocks
                            .entry(previous.clone())
                            .or_default()
                            .push((at == 0 && !printout.input.is_empty(), block));
                    } else {
                        previous = format!("{} {}", block[0].form, block[0].is_prompt);
                        block[0].role = if block[0].is_drawing() { LineRole::Wording } else { block[0].role };
                    }
                }
            }
        }
        let has_words = self.forms.keys().any(|form| !form.is_empty());
        for blocks in blocks.into_values() {
            let texts = |block: &[Line<'a>]| block.iter().map(|line| line.text).collect::<Vec<_>>();
            let varies = blocks.windows(2).any(|pair| texts(pair[0].1) != texts(pair[1].1));
            let is_alone = blocks.len() == 1;
            // A rule that has the same place in every picture tells nothing.
            let first = texts(blocks[0].1);
            let is_frame = |row: usize| {
                blocks.len() > 1
                    && blocks.iter().all(|(_, block)| {
                        block.len() == first.len() && block[row].is_rule() && block[row].text == first[row]
                    })
            };
            let frame: Vec<usize> = (0..first.len()).filter(|row| is_frame(*row)).collect();
            for (opens, block) in blocks {
                let is_picture = varies || (!opens && (is_alone && block.len() > 1 || !has_words && runs.len() == 1));
                let is_letter = block.len() == 1
                    && block[0].tokens.iter().any(|token| !matches!(token, Token::Sign(sign) if !sign.is_alphabetic()));
                for (row, line) in block.iter_mut().enumerate().filter(|_| !is_letter) {
                    let is_picture = is_picture && !frame.contains(&row);
                    (line.role, line.is_exact) =
                        (if is_picture { LineRole::Result } else { LineRole::Wording }, is_picture);
                }
            }
        }
    }

    /// The other results that the reference prints in the place of a line, after other input.
    pub fn rivals(&self, line: &Line<'_>) -> Vec<&Line<'a>> {
        let own = &self.forms[&line.form];
        let alike = own
            .follows
            .iter()
            .take(MOST_RIVALS)
            .flat_map(|previous| self.successors[previous].iter().take(MOST_RIVALS));
        let is_rival = |form: &&LineForm<'a>| {
            !form.always_prompts
                && form.replies.iter().take(MOST_RIVALS).all(|reply| own.replies.binary_search(reply).is_err())
        };
        alike.map(|name| &self.forms[name]).filter(is_rival).map(|form| &form.example).collect()
    }
}
