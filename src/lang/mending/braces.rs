//! A brace too many or too few. The compiler notices that far too late, so the indentation says where.

use super::{Mend, Stumble};
use crate::lang::syntax::tokens::SourceToken;
use crate::lang::syntax::tokens::SourceToken::{Sign, Word};

/// Each line is tried against all the others.
const MOST_ROWS: usize = 1500;
const TAB_WIDTH: usize = 4;
const STRAY_CLOSER: usize = 3;

/// A line of code.
#[derive(Clone)]
struct CodeLine<'a> {
    line: usize,
    indent: usize,
    first: SourceToken<'a>,
    last: SourceToken<'a>,
    /// True for each that opens.
    braces: Vec<bool>,
}

impl CodeLine<'_> {
    fn ends_statement(&self) -> bool {
        matches!(self.last, Sign(';' | '{' | '}'))
    }
}

struct Block {
    line: usize,
    /// Of the line with its brace, and of the line where that statement began.
    indents: [usize; 2],
    /// Of the first statement in it.
    inner: Option<usize>,
}

#[derive(Clone, Copy)]
enum BraceChange {
    CloseAfter(usize),
    OpenAfter(usize),
    RemoveCloser(usize),
}

/// How many lines are not indented as the braces have it, and the line that opens the block which a change closes.
fn disorder(rows: &[CodeLine<'_>], change: BraceChange) -> (usize, Option<usize>) {
    let (mut blocks, mut count, mut closed) = (Vec::<Block>::new(), 0, None);
    let (mut starts_statement, mut statement_indent) = (true, 0);
    for (at, row) in rows.iter().enumerate() {
        let mut braces = &row.braces[..];
        if matches!(change, BraceChange::RemoveCloser(removed) if removed == at) {
            if row.braces.len() == 1 && row.first == row.last {
                continue;
            }
            braces = &braces[..braces.len() - 1];
        }
        statement_indent = if starts_statement { row.indent } else { statement_indent };
        match (blocks.last_mut(), row.first) {
            (Some(block), Sign('}')) => count += usize::from(!block.indents.contains(&row.indent)),
            (_, Word("case" | "default")) => {}
            (Some(block), _) if starts_statement => {
                let is_inside = row.indent > block.indents[0].min(block.indents[1]);
                count += usize::from(!is_inside || *block.inner.get_or_insert(row.indent) != row.indent);
            }
            (None, _) if starts_statement => count += usize::from(row.indent != rows[0].indent),
            _ => {}
        }
        let opens_more = matches!(change, BraceChange::OpenAfter(after) if after == at);
        for opens in braces.iter().copied().chain(opens_more.then_some(true)) {
            if opens {
                blocks.push(Block { line: row.line, indents: [row.indent, statement_indent], inner: None });
            } else if blocks.pop().is_none() {
                count += STRAY_CLOSER;
            }
        }
        if matches!(change, BraceChange::CloseAfter(after) if after == at) {
            closed = blocks.pop().map(|block| block.line);
            count += if closed.is_none() { STRAY_CLOSER } else { 0 };
        }
        starts_statement = row.ends_statement() || opens_more;
    }
    (count, closed)
}

impl<'a> Stumble<'a> {
    fn rows(&self) -> Vec<CodeLine<'a>> {
        let row = |line: usize| {
            let tokens = self.tokens_of(line);
            let braces = tokens.iter().filter(|(_, token)| matches!(token, Sign('{' | '}')));
            Some(CodeLine {
                line,
                indent: self.indentation(line).chars().map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum(),
                first: Some(tokens.first()?.1).filter(|first| *first != Sign('#'))?,
                last: tokens.last()?.1,
                braces: braces.map(|(_, token)| *token == Sign('{')).collect(),
            })
        };
        (1..=self.starts.len()).filter_map(row).collect()
    }

    /// `None` if the braces are even, or if the indentation fits two places equally well.
    pub fn brace(&self) -> Option<Mend> {
        let rows = Some(self.rows()).filter(|rows| rows.len() <= MOST_ROWS)?;
        let surplus: i32 = rows.iter().flat_map(|row| &row.braces).map(|opens| if *opens { 1 } else { -1 }).sum();
        let change = |(at, row): (usize, &CodeLine<'_>)| match row.last {
            _ if surplus > 0 => row.ends_statement().then_some(BraceChange::CloseAfter(at)),
            _ if surplus == 0 => None,
            Sign('}') => Some(BraceChange::RemoveCloser(at)),
            Sign(')') | Word(_) => {
                rows.get(at + 1).is_some_and(|next| next.first != Sign('{')).then_some(BraceChange::OpenAfter(at))
            }
            _ => None,
        };
        let mut changes: Vec<BraceChange> = rows.iter().enumerate().filter_map(change).collect();
        if rows.iter().all(|row| row.indent == rows[0].indent) {
            // With no indentation to go by, only the `}` at which the compiler stops can go: all before it keeps its meaning.
            changes.retain(|change| matches!(change, BraceChange::RemoveCloser(at) if rows[*at].line <= self.line));
            changes.drain(..changes.len().saturating_sub(1));
        }
        let changes: Vec<_> = changes.into_iter().map(|change| (disorder(&rows, change), change)).collect();
        let least = changes.iter().map(|((count, _), _)| *count).min()?;
        let best: Vec<_> = changes.iter().filter(|((count, _), _)| *count == least).collect();
        let (&((_, closed), change), first) = (*best.last()?, best[0].1);
        // Among a run of closing braces, it makes no difference which one comes or goes.
        let is_same = match (first, change) {
            (BraceChange::CloseAfter(from), BraceChange::CloseAfter(to))
            | (BraceChange::RemoveCloser(from), BraceChange::RemoveCloser(to)) => {
                rows[from + 1..=to].iter().all(|row| row.first == Sign('}') && row.last == Sign('}'))
            }
            // Nor whether one statement has braces around it.
            (BraceChange::OpenAfter(from), BraceChange::RemoveCloser(to)) => best.len() == 2 && to == from + 2,
            _ => best.len() == 1,
        };
        let mend = match change {
            BraceChange::CloseAfter(at) => {
                let (line, opened) = (rows[at].line, closed?);
                let message = "Add a `}` after this line.";
                self.insert(self.span(line).end, format!("\n{}}}", self.indentation(opened)), message)
            }
            BraceChange::OpenAfter(at) => {
                self.insert(self.end_of_code(rows[at].line)?, " {", "Add an opening `{` at the end of this line.")
            }
            BraceChange::RemoveCloser(at) => {
                let (line, end) = (rows[at].line, self.end_of_code(rows[at].line)?);
                let next = self.starts.get(line).filter(|_| self.text_of(line).trim() == "}");
                let range = next.map_or(end - 1..end, |next| self.span(line).start..*next);
                self.replace(range, "", "Remove this `}`: it is one too many.")
            }
        };
        is_same.then_some(Mend { opened: closed, is_partial: surplus.abs() > 1, ..mend })
    }
}
