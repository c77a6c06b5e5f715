//! Reads a table as spreadsheets and people really save one, and writes one back the same way.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use csv::{QuoteStyle, ReaderBuilder, Terminator, WriterBuilder};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::base::encoding;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
const MOST_TITLE_ROWS: usize = 20;

pub struct TableRow {
    /// In the file, from 1.
    pub line: u64,
    pub cells: Vec<String>,
}

impl TableRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

pub struct Table {
    pub file: String,
    /// The lines above the header.
    pub title: Vec<TableRow>,
    pub header: TableRow,
    /// Without the empty ones.
    pub rows: Vec<TableRow>,
    pub separator: u8,
    encoding: &'static Encoding,
    bom: bool,
    crlf: bool,
}

/// How a table is saved.
#[derive(Clone, Copy)]
pub struct SavedAs {
    pub separator: u8,
    pub encoding: &'static Encoding,
}

/// A header cell as it is compared: in lower case, with single spaces.
pub fn key(cell: &str) -> String {
    cell.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a cell holds this header, however its letter case, spaces and dashes were retyped.
pub fn is_named(cell: &str, name: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    letters(cell) == letters(name)
}

impl Table {
    /// The header is the first row that `is_header` accepts, given the rows after it. `None` if there is none.
    pub fn read(path: &Path, is_header: impl Fn(&TableRow, &[TableRow]) -> bool) -> Result<Option<Self>> {
        let file = path.display().to_string();
        let bytes = fs::read(path).with_context(|| format!("cannot read {file}"))?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            bail!("{file} is a workbook. Save it as CSV, or use the file as the LMS exported it");
        }
        let (saved, encoding) = encoding::read(&bytes);
        let (crlf, bom) = (saved.contains("\r\n"), Encoding::for_bom(&bytes).is_some());
        let text = encoding::with_plain_line_ends(&saved);
        for separator in SEPARATORS {
            let mut reader = ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(separator)
                .from_reader(text.as_bytes());
            let mut rows = Vec::new();
            let (mut line, mut counted) = (1, 0);
            for record in reader.records() {
                let record = record.with_context(|| format!("cannot read {file}"))?;
                // The reader's own count stops before any empty lines.
                let start = record.position().map_or(0, |position| position.byte() as usize).min(text.len());
                let start = start + text.as_bytes()[start..].iter().take_while(|byte| **byte == b'\n').count();
                line += text.as_bytes()[counted.min(start)..start].iter().filter(|byte| **byte == b'\n').count() as u64;
                counted = start;
                if record.iter().any(|cell| !cell.trim().is_empty()) {
                    rows.push(TableRow { line, cells: record.iter().map(unpad).collect() });
                }
            }
            if let Some(at) = (0..rows.len().min(MOST_TITLE_ROWS)).find(|at| is_header(&rows[*at], &rows[at + 1..])) {
                let below = rows.split_off(at + 1);
                return Ok(rows.pop().map(|header| Self {
                    file,
                    title: rows,
                    header,
                    rows: below,
                    separator,
                    encoding,
                    bom,
                    crlf,
                }));
            }
        }
        Ok(None)
    }

    pub fn form(&self) -> SavedAs {
        SavedAs { separator: self.separator, encoding: self.encoding }
    }

    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.header.cells.iter().position(|cell| is_named(cell, name)))
    }

    pub fn error(&self, row: &TableRow, problem: &str) -> anyhow::Error {
        anyhow!("{}:{}: {problem}", self.file, row.line)
    }

    /// A stray separator would shift every later cell of its row.
    pub fn check_width(&self, row: &TableRow) -> Result<()> {
        if (self.header.cells.len()..row.cells.len()).any(|column| !row.cell(column).is_empty()) {
            let problem = format!(
                "this row has more cells than the header. Put quotes around any cell that holds a {:?}",
                self.separator as char
            );
            return Err(self.error(row, &problem));
        }
        Ok(())
    }

    /// Other rows, with this file's line ends and byte-order mark.
    pub fn write(&self, rows: &[Vec<String>], form: SavedAs, quote_all: bool) -> Result<Vec<u8>> {
        let mut writer = WriterBuilder::new()
            .delimiter(form.separator)
            .terminator(if self.crlf { Terminator::CRLF } else { Terminator::Any(b'\n') })
            .quote_style(if quote_all { QuoteStyle::Always } else { QuoteStyle::Necessary })
            .from_writer(if self.bom { "\u{feff}".into() } else { Vec::new() });
        rows.iter().try_for_each(|row| writer.write_record(row))?;
        let text = String::from_utf8(writer.into_inner()?)?;
        Ok(match form.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(&text).0.into_owned(),
        })
    }
}

/// An id without the `.0` that a spreadsheet adds to a number.
pub fn without_decimal(id: &str) -> &str {
    id.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok()).unwrap_or(id)
}

/// Typed by hand, `a, "b"` has a space before its quotes.
fn unpad(cell: &str) -> String {
    let quoted = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    quoted.map_or_else(|| cell.to_owned(), |inner| inner.replace("\"\"", "\""))
}

/// A number of points, with a decimal point or a decimal comma.
pub fn number(cell: &str) -> Result<f64, String> {
    let plain =
        cell.trim().trim_start_matches('\'').replace(['\u{2212}', '\u{2013}'], "-").replace([' ', '\u{a0}'], "");
    if plain
        .split_once(',')
        .is_some_and(|(whole, decimals)| decimals.len() == 3 && !whole.ends_with('0') && whole.len() == 1)
    {
        return Err(format!("`{cell}` could be either a fraction or thousands. Write it with at most two decimals"));
    }
    // A comma before a point only groups digits, and so does a point before a comma.
    let mark = plain.rfind([',', '.']).unwrap_or(plain.len());
    let plain = plain[..mark].replace(if plain[mark..].starts_with(',') { '.' } else { ',' }, "")
        + &plain[mark..].replace(',', ".");
    plain
        .parse()
        .ok()
        .filter(|number: &f64| number.abs() < 1e9)
        .ok_or_else(|| format!("`{cell}` is not a number of points"))
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn points_are_read_in_any_locale_or_refused() {
        assert_eq!(
            ["17,5", "+2", "\u{2212}1.5", "1,000.00", "1.000,00"].map(|cell| number(cell).unwrap()),
            [17.5, 2.0, -1.5, 1000.0, 1000.0]
        );
        assert!(["1,000", "85%", "NaN", "inf", "1,2,3", ""].iter().all(|cell| number(cell).is_err()));
    }
}
