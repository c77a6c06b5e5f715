//! Finds programs that are alike. A stretch of code weighs more the fewer programs have it, and nothing if the
//! starter or most of the class has it, unless those are all copies of one program. Each program is compared with only a few others, found by its rarest stretches.

mod print;
#[cfg(test)]
mod tests;

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeSet;

pub use self::print::Print;
use crate::model::source::SourceFile;

/// The least share that makes a pair worth a look.
const LEAST_LIKENESS: f64 = 0.5;
/// Two programs with fewer stretches of their own in common may well have come by them apart.
const FEWEST_SHARED: usize = 40;
/// However small the class, so many may share a stretch without making it common.
const SMALL_RING: usize = 4;
/// A program that is so much made of widespread stretches has next to nothing of its own.
const NEARLY_ALL: f64 = 0.8;
/// If so much of the class does without a stretch, then it was not handed out.
const ENOUGH_OTHERS: f64 = 0.2;
/// These three bound the work for one program.
const MOST_PROBES: usize = 64;
const MOST_NEIGHBOURS: usize = 8;
const MOST_CANDIDATES: usize = 8;

#[derive(Default)]
pub struct Similarity {
    /// The most alike first.
    pub pairs: Vec<Pair>,
    /// The stretches that count for nothing.
    common: Print,
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// Places in the class, the lower first.
    pub students: [usize; 2],
    /// The weighted share of the smaller program that the other has too, from 0 to 1.
    pub likeness: f64,
}

impl Pair {
    pub fn percent(&self) -> u32 {
        (self.likeness * 100.0).round() as u32
    }
}

/// A program's stretches that count.
#[derive(Default)]
struct Profile {
    /// Those that another program has too, each as the start and length of its run in the index.
    shared: Vec<(u32, u32)>,
    weight: f64,
}

/// Tells what a class has in common from what a ring of more than half of it has copied.
struct Crowd {
    /// A stretch that more programs have is widespread.
    most_holders: usize,
    /// For each student, whether their program has a fair part that is not widespread.
    is_own_work: Vec<bool>,
    /// How many have one. `None` if they are too few to go by.
    own_works: Option<usize>,
}

impl Crowd {
    fn of(index: &[u64], students: usize, programs: usize, starter: &Print) -> Self {
        let most_holders = SMALL_RING.max(programs / 2);
        let (mut all, mut widespread) = (vec![0.0; students], vec![0.0; students]);
        for holders in index.chunk_by(|a, b| a >> 32 == b >> 32).filter(|it| !starter.has((it[0] >> 32) as u32)) {
            for student in holders.iter().map(|holder| *holder as u32 as usize) {
                all[student] += 1.0;
                widespread[student] += f64::from(holders.len() > most_holders);
            }
        }

        let is_own_work: Vec<bool> = (0..students).map(|at| widespread[at] < NEARLY_ALL * all[at]).collect();
        let own_works = is_own_work.iter().filter(|is_own| **is_own).count();
        let are_enough = own_works as f64 >= (ENOUGH_OTHERS * programs as f64).max(2.0);
        Self { most_holders, is_own_work, own_works: are_enough.then_some(own_works) }
    }

    fn is_common(&self, holders: &[u64]) -> bool {
        let own_holders = || holders.iter().filter(|holder| self.is_own_work[**holder as u32 as usize]).count();
        holders.len() > self.most_holders && self.own_works.is_none_or(|own_works| 2 * own_holders() >= own_works)
    }
}

impl Similarity {
    pub fn of(prints: &[&Print], starter: &Print) -> Self {
        // Each hash with a program that has it. As one number, it sorts fast.
        let holdings = |(student, print): (u64, &&Print)| -> Vec<u64> {
            print.0.iter().map(|hash| u64::from(*hash) << 32 | student).collect()
        };
        let mut index: Vec<u64> = (0..).zip(prints).flat_map(holdings).collect();
        index.sort_unstable();
        let programs = prints.iter().filter(|print| !print.0.is_empty()).count();
        let weights: Vec<f64> =
            (0..=programs).map(|holders| (1.0 + programs as f64 / holders.max(2) as f64).ln()).collect();

        let crowd = Crowd::of(&index, prints.len(), programs, starter);
        let mut profiles: Vec<Profile> = prints.iter().map(|_| Profile::default()).collect();
        let (mut common, mut start) = (Vec::new(), 0);
        for holders in index.chunk_by(|a, b| a >> 32 == b >> 32) {
            let hash = (holders[0] >> 32) as u32;
            if crowd.is_common(holders) || starter.has(hash) {
                common.push(hash);
            } else {
                for holder in holders {
                    let profile = &mut profiles[*holder as u32 as usize];
                    profile.weight += weights[holders.len()];
                    profile.shared.extend((holders.len() > 1).then_some((start, holders.len() as u32)));
                }
            }
            start += holders.len() as u32;
        }

        let mut tried = BTreeSet::new();
        for (student, profile) in profiles.iter().enumerate() {
            tried.extend(candidates(student, profile, &index).map(|other| [student.min(other), student.max(other)]));
        }
        let pair = |students: [usize; 2]| {
            let likeness = likeness(&profiles[students[0]], &profiles[students[1]], &weights);
            (likeness >= LEAST_LIKENESS).then_some(Pair { students, likeness })
        };
        let mut pairs: Vec<Pair> = tried.into_iter().filter_map(pair).collect();
        pairs.sort_by(|a, b| b.likeness.total_cmp(&a.likeness));
        Self { pairs, common: Print(common) }
    }

    /// The lines of a file, from 1, that hold a stretch which counts and which `other` has too.
    pub fn shared_lines(&self, file: &SourceFile, other: &Print) -> BTreeSet<usize> {
        let stretches = print::stretches(file).into_iter();
        stretches.filter(|(hash, _)| other.has(*hash) && !self.common.has(*hash)).flat_map(|(_, lines)| lines).collect()
    }
}

/// The programs that most often have one of this program's rarest stretches.
fn candidates(student: usize, profile: &Profile, index: &[u64]) -> impl Iterator<Item = usize> {
    let mut probes = profile.shared.clone();
    if probes.len() > MOST_PROBES {
        probes.select_nth_unstable_by_key(MOST_PROBES, |(start, holders)| (*holders, *start));
        probes.truncate(MOST_PROBES);
    }
    let mut met = Vec::new();
    for (start, length) in probes {
        let holders = &index[start as usize..][..length as usize];
        // In a large ring each is linked to those after it, so that all of it is listed but not every pair.
        let own = holders.partition_point(|holder| (*holder as u32 as usize) < student);
        let after = (1..holders.len().min(MOST_NEIGHBOURS + 1)).map(|step| holders[(own + step) % holders.len()]);
        met.extend(after.map(|holder| holder as u32 as usize));
    }
    met.sort_unstable();
    let mut counted: Vec<_> = met.chunk_by(|a, b| a == b).map(|same| (Reverse(same.len()), same[0])).collect();
    counted.sort_unstable();
    counted.into_iter().take(MOST_CANDIDATES).map(|(_, other)| other)
}

fn likeness(a: &Profile, b: &Profile, weights: &[f64]) -> f64 {
    let (mut ours, mut theirs, mut count, mut weight) = (0, 0, 0, 0.0);
    while ours < a.shared.len() && theirs < b.shared.len() {
        match a.shared[ours].0.cmp(&b.shared[theirs].0) {
            Ordering::Less => ours += 1,
            Ordering::Greater => theirs += 1,
            Ordering::Equal => {
                weight += weights[a.shared[ours].1 as usize];
                (ours, theirs, count) = (ours + 1, theirs + 1, count + 1);
            }
        }
    }
    if count < FEWEST_SHARED { 0.0 } else { (weight / a.weight.min(b.weight)).min(1.0) }
}
