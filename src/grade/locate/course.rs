//! What depended on what, in the one run that shows a fault.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::lang::probe::{Event, Site, SiteKind, TracedReply};

/// Only the end of a long run is followed.
const MOST_VISITS: usize = 1500;
const FURTHEST: usize = 8;

/// The sites in the order in which they began to run.
pub struct Course<'a> {
    sites: &'a [Site],
    visits: Vec<usize>,
    /// How loosely a visit depends on the test that let it run, where its values count 1.
    guard_link: usize,
}

impl<'a> Course<'a> {
    /// As far as event `until` of the last step.
    pub fn of(sites: &'a [Site], steps: &[TracedReply], until: usize, guard_link: usize) -> Self {
        let (last, before) =
            steps.split_last().map_or((&[][..], steps), |(last, before)| (&last.events[..until], before));
        let events = before.iter().flat_map(|step| &step.events).chain(last);
        let ran: Vec<usize> =
            events.filter_map(|event| if let Event::At(site) = event { Some(*site) } else { None }).collect();
        let fields = (0..sites.len()).filter(|site| sites[*site].role == SiteKind::Field);
        Self {
            sites,
            guard_link,
            visits: fields.chain(ran[ran.len().saturating_sub(MOST_VISITS)..].iter().copied()).collect(),
        }
    }

    fn site(&self, visit: usize) -> &Site {
        &self.sites[self.visits[visit]]
    }

    fn latest(&self, site: usize, before: usize) -> Option<usize> {
        self.visits[..before].iter().rposition(|visited| *visited == site)
    }

    /// The visits that one depends on, each with how loosely.
    fn causes(&self, visit: usize) -> Vec<(usize, usize)> {
        let site = self.site(visit);
        let caller = || (0..visit).rfind(|earlier| self.site(*earlier).uses.contains(&site.routine));
        let guard = site.guard.and_then(|guard| self.latest(guard, visit)).map(|guard| (guard, self.guard_link));
        let mut causes = Vec::from_iter(guard.or_else(|| Some((caller()?, 2))));
        // A routine got as far as this `return` because the tests of earlier ones let it.
        let call = caller().filter(|_| site.role == SiteKind::Return);
        let exits = self.sites.iter().filter(|other| other.role == SiteKind::Return && other.routine == site.routine);
        let passed =
            exits.filter_map(|exit| self.latest(exit.guard?, visit)).filter(|at| call.is_some_and(|call| *at > call));
        causes.extend(passed.map(|at| (at, 1)));
        for name in &site.uses {
            let returns =
                |later: &usize| self.site(*later).role == SiteKind::Return && self.site(*later).routine == *name;
            let set = (0..visit).rfind(|earlier| self.site(*earlier).changes.contains(name));
            let is_routine = self.sites.iter().any(|other| other.routine == *name);
            let source = if is_routine { (visit + 1..self.visits.len()).find(returns) } else { set };
            causes.extend(source.map(|source| (source, 1)));
            // A test since then may have kept the name from being changed again.
            let guards = self
                .sites
                .iter()
                .filter(|other| !is_routine && other.changes.contains(name))
                .filter_map(|other| other.guard);
            causes.extend(
                guards.filter_map(|guard| self.latest(guard, visit)).filter(|at| Some(*at) > set).map(|at| (at, 2)),
            );
        }
        causes
    }

    /// How far each site is from the last visits of the `seeds`, which come with distances of their own.
    pub fn distances(&self, seeds: impl Iterator<Item = (usize, usize)>) -> BTreeMap<usize, usize> {
        let seeds =
            seeds.filter_map(|(site, distance)| Some(Reverse((distance, self.latest(site, self.visits.len())?))));
        let (mut waiting, mut seen, mut found) = (BinaryHeap::from_iter(seeds), BTreeSet::new(), BTreeMap::new());
        while let Some(Reverse((distance, visit))) = waiting.pop() {
            if distance <= FURTHEST && seen.insert(visit) {
                found.entry(self.visits[visit]).or_insert(distance);
                waiting.extend(self.causes(visit).into_iter().map(|(cause, link)| Reverse((distance + link, cause))));
            }
        }
        found
    }
}
