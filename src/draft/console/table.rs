//! Finds the columns of a file that the solution reads, from a sample or by trying.

use std::collections::BTreeSet;

use anyhow::Result;

use super::form::{Field, Shape};
use super::setups::{Progress, Search};
use crate::base::text;
use crate::draft::toml_text::{list, quoted};
use crate::model::source::DataFile;

pub const WORDS: [&str; 6] = ["Ash", "Birch", "Cedar", "Elm", "Hazel", "Oak"];
const MOST_COLUMNS: usize = 6;
const MOST_SAMPLED_VALUES: usize = 8;
const EXAMPLE_ROWS: usize = 5;
const COUNT: &str = "{lines}";

#[derive(Clone, PartialEq)]
enum Column {
    Number,
    Word,
    /// The values of a sample's column.
    Sampled(Vec<String>),
}

#[derive(Clone)]
pub struct Table {
    head: Option<String>,
    separator: String,
    columns: Vec<Column>,
    /// The solution skips the first line, so what that holds is made up.
    has_invented_head: bool,
}

pub fn find(search: &mut Search<'_, '_>, sample: Option<&DataFile>) -> Result<Table> {
    if let Some(table) = sample.and_then(|sample| Table::of_sample(&sample.as_source().text, &search.separators())) {
        return Ok(table);
    }
    let plain = Table { head: None, separator: " ".to_owned(), columns: vec![Column::Word], has_invented_head: false };
    let mut best = (Progress::default(), plain.clone());
    if let Some(table) = search.declared_row().map(|row| Table::of_row(&row)) {
        let counted = Table { head: Some(COUNT.to_owned()), ..table.clone() };
        let is_counted = search.progress(&counted.example(0))? > search.progress(&table.example(0))?;
        return Ok(if is_counted { counted } else { table });
    }
    let names =
        Vec::from_iter(search.words().iter().filter(|word| word.chars().all(|c| c.is_alphabetic() || c == '_')));
    let separators = [search.separators(), vec![","]].concat();
    for (count, separator) in (1..=MOST_COLUMNS).flat_map(|count| separators.iter().map(move |it| (count, *it))) {
        let named =
            names.windows(count).map(|row| Some(Vec::from_iter(row.iter().map(|it| it.as_str())).join(separator)));
        for head in [None, Some(COUNT.to_owned())].into_iter().chain(named.filter(|_| separator == ",")) {
            let table = Table { head, separator: separator.to_owned(), columns: vec![Column::Number; count], ..plain };
            let progress = search.progress(&table.example(0))?;
            if progress > best.0 {
                best = (progress, table);
            }
        }
    }

    let (progress, mut table) = best;
    for at in 0..table.columns.len() {
        let mut worded = table.clone();
        worded.columns[at] = Column::Word;
        // C reads a word as no number, and then gives the same for any file.
        let matters = search.results(&worded.example(0))? != search.results(&worded.example(1))?;
        if search.progress(&worded.example(0))? >= progress && matters {
            table = worded;
        }
    }
    if let Some(lines) = search.lines_of_text().filter(|_| table.columns.len() == 1) {
        let text = Table { columns: vec![Column::Sampled(lines)], ..table.clone() };
        if search.progress(&text.example(0))? >= progress {
            return Ok(text);
        }
    }
    let with_first = |line: &str| format!("{line}\n{}", table.example(0));
    let numbers = vec!["9"; table.columns.len()].join(&table.separator);
    let ignores_first = search.results(&with_first(&numbers))? == search.results(&with_first("no data here"))?;
    let reads_the_rest = search.results(&table.example(0))? != search.results(&table.example(1))?;
    let counts_the_rest = search.results(&with_first(&numbers))? != search.results(&table.example(0))?;
    if table.head.is_none() && ignores_first && counts_the_rest && reads_the_rest {
        let names = (1..=table.columns.len()).map(|number| format!("column{number}"));
        (table.head, table.has_invented_head) = (Some(Vec::from_iter(names).join(&table.separator)), true);
    }
    Ok(table)
}

impl Table {
    fn of_row(Shape(fields): &Shape) -> Self {
        let mut table = Self { head: None, separator: " ".to_owned(), columns: Vec::new(), has_invented_head: false };
        for field in fields {
            match field {
                Field::Whole | Field::Decimal => table.columns.push(Column::Number),
                Field::Word => table.columns.push(Column::Word),
                Field::Letter => table.columns.push(Column::Sampled(["a", "b", "c"].map(str::to_owned).into())),
                Field::Fixed(separator) => table.separator.clone_from(separator),
            }
        }
        table
    }

    /// `None` for an empty file.
    fn of_sample(text: &str, separators: &[&str]) -> Option<Self> {
        let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty() && !line.contains(['{', '}'])));
        let (first, last) = (*lines.first()?, *lines.last()?);
        let splits_evenly = |sign: &&str| {
            last.contains(*sign)
                && lines[1..].iter().all(|line| line.matches(*sign).count() == last.matches(*sign).count())
        };
        let separator =
            separators.iter().rev().copied().chain([",", "\t"]).filter(splits_evenly).max_by_key(|it| *it != " ");
        let separator = separator.unwrap_or("\n");
        let is_numeric = |line: &str| line.split(separator).any(|field| field.trim().parse::<f64>().is_ok());
        let head = match first {
            _ if first.trim().parse() == Ok(lines.len() - 1) => Some(COUNT),
            _ if is_numeric(last) && !is_numeric(first) => Some(first),
            _ => None,
        };

        let rows = &lines[usize::from(head.is_some())..];
        let column = |at: usize| sampled(rows.iter().filter_map(|row| row.split(separator).nth(at)).collect());
        let columns = (0..last.split(separator).count()).map(column).collect();
        Some(Self { head: head.map(str::to_owned), separator: separator.to_owned(), columns, has_invented_head: false })
    }

    /// A small file of this form. Another `variant` has other values.
    pub fn example(&self, variant: usize) -> String {
        let field = |row: usize, (at, column): (usize, &Column)| match column {
            Column::Number => (1 + (row * (at + 2 + variant) + at + variant) % 7).to_string(),
            Column::Word => WORDS[(row * (1 + variant) + at + variant) % WORDS.len()].to_owned(),
            Column::Sampled(values) => values[(row + at) % values.len()].split("..").next().unwrap_or("").to_owned(),
        };
        let row =
            |row: usize| Vec::from_iter(self.columns.iter().enumerate().map(|it| field(row, it))).join(&self.separator);
        let head = self.head.iter().map(|head| head.replace(COUNT, &EXAMPLE_ROWS.to_string()));
        head.chain((0..EXAMPLE_ROWS).map(row)).map(|line| line + "\n").collect()
    }

    fn blank(&self, at: usize) -> String {
        match self.columns[at] {
            Column::Number => "number".to_owned(),
            Column::Word => "name".to_owned(),
            Column::Sampled(_) => format!("column{}", at + 1),
        }
    }

    /// Of its entry in `files`, apart from the name.
    pub fn keys(&self) -> String {
        let line =
            Vec::from_iter((0..self.columns.len()).map(|at| format!("{{{}}}", self.blank(at)))).join(&self.separator);
        let head = self.head.as_deref().map(|head| format!("head = {}, ", quoted(head))).unwrap_or_default();
        format!("{head}line = {}, lines = \"1..12\"", quoted(&line))
    }

    /// Its entries in `values`.
    pub fn blanks(&self) -> BTreeSet<String> {
        let entry = |(at, column): (usize, &Column)| {
            let values = match column {
                Column::Number => list(["1..3", "1..20"]),
                Column::Word => format!("{}, distinct = true", list(WORDS)),
                Column::Sampled(values) => list(values),
            };
            format!("{{ name = \"{}\", values = {values} }}", self.blank(at))
        };
        self.columns.iter().enumerate().map(entry).collect()
    }

    pub fn guess(&self, name: &str) -> Option<String> {
        let kind = |column: &Column| match column {
            Column::Number => Some("a number"),
            Column::Word => Some("a name"),
            Column::Sampled(_) => None,
        };
        let kinds = text::list(self.columns.iter().map(kind).collect::<Option<Vec<_>>>()?);
        let head = if self.has_invented_head { ", under a made-up heading" } else { "" };
        Some(format!("Each line of {name} holds {kinds}{head}. Give a real file with --sample to go by that."))
    }
}

fn sampled(fields: Vec<&str>) -> Column {
    let numbers: Option<Vec<f64>> = fields.iter().map(|field| field.trim().parse().ok()).collect();
    let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty()) else {
        return Column::Sampled(
            BTreeSet::from_iter(fields).into_iter().take(MOST_SAMPLED_VALUES).map(Into::into).collect(),
        );
    };
    let places = fields.iter().filter_map(|field| field.trim().split_once('.')).map(|(_, places)| places.len()).max();
    let (places, low, high) = (
        places.unwrap_or(0),
        numbers.iter().copied().fold(f64::MAX, f64::min),
        numbers.iter().copied().fold(f64::MIN, f64::max),
    );
    Column::Sampled(vec![format!("{low:.places$}..{high:.places$}")])
}
