//! Pairs the lines of two replies in order, in time that grows only with their length.

/// So many lines of each side are weighed at once.
const WINDOW: usize = 32;

/// `weight` is 0 for lines that cannot be a pair. `similar` needs an equality, which marks and rewordings do not give.
pub fn align(wanted: usize, present: usize, weight: impl Fn(usize, usize) -> u32) -> Vec<(usize, usize)> {
    let (mut want, mut have, mut pairs) = (0, 0, Vec::new());
    while want < wanted && have < present {
        let (wants, haves) = ((wanted - want).min(WINDOW), (present - have).min(WINDOW));
        let is_last = (want + wants, have + haves) == (wanted, present);
        let mut found = heaviest(wants, haves, |a, b| weight(want + a, have + b));
        // A pair near the window's end may have a better one just beyond it.
        let sure = found.iter().take_while(|(a, b)| is_last || *a.max(b) < WINDOW * 3 / 4).count();
        found.truncate(sure.max(1));
        pairs.extend(found.iter().map(|(a, b)| (want + a, have + b)));
        match found.last() {
            _ if is_last => break,
            Some((a, b)) => (want, have) = (want + a + 1, have + b + 1),
            None if present - have > wanted - want => have += haves,
            None => want += wants,
        }
    }
    pairs
}

fn heaviest(wanted: usize, present: usize, weight: impl Fn(usize, usize) -> u32) -> Vec<(usize, usize)> {
    let mut best = vec![vec![0; present + 1]; wanted + 1];
    for (want, have) in (0..wanted).rev().flat_map(|want| (0..present).rev().map(move |have| (want, have))) {
        best[want][have] =
            (best[want + 1][have + 1] + weight(want, have)).max(best[want + 1][have]).max(best[want][have + 1]);
    }
    let (mut want, mut have, mut pairs) = (0, 0, Vec::new());
    while best[want][have] > 0 {
        let own = weight(want, have);
        if own > 0 && best[want][have] == best[want + 1][have + 1] + own {
            pairs.push((want, have));
            (want, have) = (want + 1, have + 1);
        } else if best[want][have] == best[want + 1][have] {
            want += 1;
        } else {
            have += 1;
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn ten_times_the_lines_take_about_ten_times_the_comparisons() {
        for fits in [|a, b| a == b, |_, _| false, |a, b| a + 100 == b] as [fn(usize, usize) -> bool; 3] {
            let comparisons = |lines: usize| {
                let count = Cell::new(0);
                align(lines, lines + 100, |a, b| {
                    count.set(count.get() + 1);
                    fits(a, b).into()
                });
                count.get()
            };
            assert!(comparisons(5000) <= 11 * comparisons(500));
        }
    }

    #[test]
    fn a_long_stretch_of_extra_lines_is_passed_over() {
        assert_eq!(align(200, 300, |a, b| (a + 100 == b).into()).len(), 200);
    }
}
