//! index.html: the instructor's picture of the class.

use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;

use super::summary::Summary;
use crate::code::Code;
use crate::grade::result::Status;
use crate::gradebook::Upload;
use crate::lab::Lab;
use crate::points::Points;
use crate::text::one_line;

const BANDS: usize = 10;

#[derive(Template)]
#[template(path = "index.html")]
struct Page<'a> {
    lab: &'a Lab,
    /// Those that need a person first.
    students: Vec<&'a Summary>,
    waiting: usize,
    median: Option<Points>,
    mean: Option<Points>,
    bands: Vec<Band>,
    faults: Vec<(Code, Vec<&'a Summary>)>,
    twins: Vec<Vec<&'a Summary>>,
    warnings: &'a [String],
    upload: Option<&'a Upload>,
}

struct Band {
    from: Points,
    to: Points,
    students: usize,
    /// In percent of the tallest.
    height: usize,
}

pub fn page(lab: &Lab, summaries: &[Summary], warnings: &[String], upload: Option<&Upload>) -> Result<String> {
    let mut students: Vec<&Summary> = summaries.iter().collect();
    // Numbers sort by value, so that 9 comes before 10.
    students.sort_by_cached_key(|student| {
        (student.status, student.who().parse::<u64>().ok(), student.who().to_lowercase())
    });
    let mut scores: Vec<f64> = summaries.iter().filter_map(|student| student.score).map(Points::value).collect();
    scores.sort_by(f64::total_cmp);
    let most = lab.max_score().value();
    let mut counts = [0; BANDS];
    scores.iter().for_each(|score| counts[((score * BANDS as f64 / most) as usize).min(BANDS - 1)] += 1);
    let edge = |band: usize| Points::from(most * band as f64 / BANDS as f64);
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let band = |(band, students): (usize, usize)| Band {
        from: edge(band),
        to: edge(band + 1),
        students,
        height: 100 * students / tallest,
    };

    let (mut faults, mut twins) = (BTreeMap::<Code, Vec<&Summary>>::new(), BTreeMap::<[u8; 32], Vec<&Summary>>::new());
    for student in summaries {
        student.faults.iter().for_each(|code| faults.entry(*code).or_default().push(student));
        student.fingerprint.iter().for_each(|print| twins.entry(*print.as_bytes()).or_default().push(student));
    }
    let mut faults = Vec::from_iter(faults);
    faults.sort_by_key(|(_, students)| std::cmp::Reverse(students.len()));
    let mut twins: Vec<_> = twins.into_values().filter(|group| group.len() > 1).collect();
    twins.sort_by_key(|group| &group[0].id);

    let tenth = |value: f64| Points::from((value * 10.0).round() / 10.0);
    let middle = scores.len() / 2;
    let page = Page {
        lab,
        waiting: summaries.len() - scores.len(),
        median: scores.get(middle).map(|upper| tenth((upper + scores[(scores.len() - 1) / 2]) / 2.0)),
        mean: scores.first().map(|_| tenth(scores.iter().sum::<f64>() / scores.len() as f64)),
        bands: counts.into_iter().enumerate().map(band).collect(),
        students,
        faults,
        twins,
        warnings,
        upload,
    };
    Ok(page.render()?)
}
