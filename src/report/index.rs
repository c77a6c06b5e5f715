//! index.html: the instructor's picture of the class.

use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::summary::Summary;
use super::{Links, pair, prose};
use crate::base::text::{self, one_line};
use crate::class::disputes::Dispute;
use crate::class::gaps::Gap;
use crate::class::gradebook::Upload;
use crate::class::marking::Grades;
use crate::class::moves::Move;
use crate::class::settle::Need;
use crate::lab::Lab;
use crate::model::code::Code;
use crate::model::points::Points;
use crate::model::result::Status;

const BANDS: usize = 10;
/// As many faults as fit beside the histogram.
const COMMONEST: usize = 8;
const MOST_PAIRS: usize = 500;

#[derive(Template)]
#[template(path = "index.html", blocks = ["heading", "charts", "alike", "table"])]
pub struct Page<'a> {
    lab: &'a Lab,
    links: Links,
    date: Date,
    /// Those that need a person first.
    students: Vec<Summary<'a>>,
    /// How many students have no score.
    waiting: usize,
    /// How many things need a person. The app knows of more than a missing score.
    pub needing: usize,
    median: Option<Points>,
    mean: Option<Points>,
    bands: Vec<Band>,
    faults: Vec<(Code, Vec<Summary<'a>>)>,
    twins: Vec<Vec<Summary<'a>>>,
    disputes: Vec<&'a Dispute>,
    /// Each with those who differ from the reference there.
    gaps: Vec<(&'a Gap, Vec<Summary<'a>>)>,
    /// The most alike, each with its link and percentage.
    similar: Vec<(String, u32, [Summary<'a>; 2])>,
    /// How many pairs there are in all.
    pairs: usize,
    moved: &'a [Move],
    /// By id.
    names: BTreeMap<&'a str, &'a str>,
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

/// Each member in which these students have the fault, with their number and one example. The commonest first.
fn by_member<'a>(code: &Code, students: &[Summary<'a>]) -> Vec<(&'a str, (usize, &'a str))> {
    let mut members = BTreeMap::new();
    for (member, example) in students.iter().flat_map(|student| student.members_with(code)) {
        members.entry(member).or_insert((0, example)).0 += 1;
    }
    let mut members = Vec::from_iter(members);
    members.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
    members
}

impl Page<'_> {
    fn name_of(&self, id: &str) -> Option<&str> {
        self.names.get(id).copied()
    }

    fn has_near_misses(&self) -> bool {
        self.students.iter().any(|student| student.outcome.digest.mended.is_some())
    }
}

pub fn page(grades: &Grades, warnings: &[String], upload: Option<&Upload>, moved: &[Move]) -> Result<String> {
    Ok(Page { warnings, upload, moved, ..parts(grades, Links::Files) }.render()?)
}

pub fn parts(grades: &Grades, links: Links) -> Page<'_> {
    let (lab, summaries) = (&grades.assignment.lab, Summary::all(grades));
    let mut students = summaries.clone();
    // Numbers sort by value, so that 9 comes before 10.
    students.sort_by_cached_key(|student| {
        (student.grade.status, student.who().parse::<u64>().ok(), text::fold(student.who()))
    });
    let mut scores: Vec<f64> = summaries.iter().filter_map(|student| student.grade.score).map(Points::value).collect();
    scores.sort_by(f64::total_cmp);
    let most = lab.full_score().value();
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

    let (mut faults, mut twins) = (BTreeMap::<Code, Vec<_>>::new(), BTreeMap::<[u8; 32], Vec<_>>::new());
    for &student in &summaries {
        student.faults().for_each(|code| faults.entry(code).or_default().push(student));
        student
            .outcome
            .digest
            .bare_code
            .iter()
            .for_each(|print| twins.entry(*print.as_bytes()).or_default().push(student));
    }
    let mut faults = Vec::from_iter(faults);
    faults.sort_by_key(|(_, students)| std::cmp::Reverse(students.len()));
    let mut twins: Vec<_> = twins.into_values().filter(|group| group.len() > 1).collect();
    twins.sort_by_key(|group| &group[0].student.id);

    let tenth = |value: f64| Points::from((value * 10.0).round() / 10.0);
    let middle = scores.len() / 2;
    let pairs = &grades.similarity.pairs;
    let listed = pairs.iter().take(if links == Links::Files { pair::MOST_PAGES } else { MOST_PAIRS }).enumerate();
    let similar = listed
        .map(|(rank, pair)| (links.pair(rank, grades, pair), pair.percent(), pair.students.map(|at| summaries[at])));
    Page {
        lab,
        links,
        names: summaries.iter().filter_map(|it| Some((it.student.id.as_str(), it.student.name.as_deref()?))).collect(),
        similar: similar.collect(),
        pairs: pairs.len(),
        date: jiff::Timestamp::now().to_zoned_datetime(TimeZone::system()).date(),
        waiting: summaries.len() - scores.len(),
        disputes: grades.open_disputes().collect(),
        gaps: grades.gaps.iter().map(|gap| (gap, gap.differing.iter().map(|at| summaries[*at]).collect())).collect(),
        needing: summaries
            .iter()
            .filter(|one| one.grade.score.is_none() || one.grade.needs.contains(&Need::Stale))
            .count(),
        median: scores.get(middle).map(|upper| tenth((upper + scores[(scores.len() - 1) / 2]) / 2.0)),
        mean: scores.first().map(|_| tenth(scores.iter().sum::<f64>() / scores.len() as f64)),
        bands: counts.into_iter().enumerate().map(band).collect(),
        students,
        faults,
        twins,
        warnings: &[],
        upload: None,
        moved: &[],
    }
}
