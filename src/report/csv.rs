//! grades.csv, for a spreadsheet.

use anyhow::Result;

use super::summary::Summary;
use crate::lab::Lab;
use crate::points::Points;
use crate::text;

/// A spreadsheet runs a cell that starts like a formula, even in quotes.
fn inert(text: &str) -> String {
    let text = text::one_line(text);
    let risky = text.starts_with('\t') || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Where the list separator is a semicolon, Excel starts a new cell after one.
    let text =
        ['=', '+', '-', '@'].iter().fold(text, |text, sign| text.replace(&format!(";{sign}"), &format!(";'{sign}")));
    if risky { format!("'{text}") } else { text }
}

pub fn grades(lab: &Lab, summaries: &[Summary]) -> Result<Vec<u8>> {
    // Without the byte-order mark Excel misreads accents.
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    let categories = lab.rubric.iter().map(|category| inert(&category.name));
    let after = ["adjustment", "comment", "late", "submitted", "faults", "reason"].map(str::to_owned);
    writer.write_record(
        ["id", "name", "status", "score", "max_score"].map(str::to_owned).into_iter().chain(categories).chain(after),
    )?;
    let number = |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    let optional = |text: &Option<String>| inert(text.as_deref().unwrap_or(""));
    for summary in summaries {
        let adjustment = summary.adjustment.as_ref();
        let graded = adjustment.map_or(summary.score, |adjusted| adjusted.original_score);
        let mut row = vec![
            inert(&summary.id),
            optional(&summary.name),
            summary.status.name().to_owned(),
            number(summary.score),
            lab.max_score().to_string(),
        ];
        row.extend((0..lab.rubric.len()).map(|index| number(summary.categories.get(index).map(|(score, _)| *score))));
        row.extend([
            number(
                adjustment
                    .and(summary.score)
                    .map(|score| Points::from(score.value() - graded.unwrap_or_default().value())),
            ),
            inert(adjustment.map_or("", |adjusted| &adjusted.comment)),
            if summary.late { "late" } else { "" }.to_owned(),
            optional(&summary.submitted),
            summary.faults.iter().map(|code| code.name()).collect::<Vec<_>>().join(" "),
            optional(&summary.reason),
        ]);
        writer.write_record(row)?;
    }
    Ok(writer.into_inner()?)
}
