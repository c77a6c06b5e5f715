use super::*;

/// A method of random arithmetic, which is the same for the same seed.
fn method(seed: u64, names: [&str; 3]) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut statement = || {
        let [a, b, c] = [(); 3].map(|()| names[random.usize(..3)]);
        format!("{a} = {b} {} {c} * {};\n", ["+", "-", "/", "%"][random.usize(..4)], random.u32(..50))
    };
    format!("static void m{seed}() {{\n{}}}\n", (0..10).map(|_| statement()).collect::<String>())
}

fn program(seeds: &[u64], names: [&str; 3]) -> SourceFile {
    let methods: String = seeds.iter().map(|seed| method(*seed, names)).collect();
    SourceFile { path: "Main.java".into(), text: format!("class Main {{\n{methods}}}\n") }
}

fn compare(class: &[SourceFile], starter: &[SourceFile]) -> Similarity {
    let prints: Vec<Print> = class.iter().map(|file| Print::of([file])).collect();
    Similarity::of(&prints.iter().collect::<Vec<_>>(), &Print::of(starter))
}

const NAMES: [&str; 3] = ["a", "b", "c"];

#[test]
fn names_comments_spacing_and_the_order_of_methods_hide_nothing() {
    let mut copy = program(&[3, 1, 2], ["left", "a", "total"]);
    copy.text = copy.text.replace(";\n", " ; // mine\n\n").replace("static", "/* x */ public static");
    let found = compare(&[program(&[1, 2, 3], NAMES), program(&[4, 5, 6], NAMES), copy], &[]);
    assert_eq!(found.pairs.iter().map(|pair| (pair.students, pair.percent())).collect::<Vec<_>>(), [([0, 2], 100)]);
}

#[test]
fn the_starter_and_what_most_share_count_for_nothing_and_are_not_marked() {
    let own = |seed: u64| program(&[1, 2, 3, seed], NAMES);
    assert_eq!(compare(&[own(10), own(11)], &[]).pairs.len(), 1);
    assert!(compare(&[own(10), own(11)], &[program(&[1, 2, 3], NAMES)]).pairs.is_empty());
    let found = compare(&[10, 11, 12, 13, 14, 10].map(own), &[]);
    assert_eq!(found.pairs.iter().map(|pair| pair.students).collect::<Vec<_>>(), [[0, 5]]);
    assert_eq!(found.shared_lines(&own(10), &Print::of([&own(10)])), (38..=48).collect());
}

#[test]
fn all_of_a_large_ring_is_listed_in_a_bounded_number_of_pairs() {
    let class: Vec<_> = (0..300).map(|at| program(&[if at % 3 == 0 { 0 } else { at }], NAMES)).collect();
    let pairs = compare(&class, &[]).pairs;
    assert_eq!(pairs.iter().flat_map(|pair| pair.students).collect::<BTreeSet<_>>(), (0..300).step_by(3).collect());
    assert!(pairs.len() <= 100 * MOST_CANDIDATES);
}

#[test]
fn a_ring_of_most_of_the_class_is_listed_but_not_code_that_nearly_all_were_given() {
    let class: Vec<_> = (0..10).map(|at| program(&[if at < 6 { 0 } else { at }], NAMES)).collect();
    let listed: BTreeSet<_> = compare(&class, &[]).pairs.iter().flat_map(|pair| pair.students).collect();
    assert_eq!(listed, (0..6).collect());

    let mut class: Vec<_> = (10..28).map(|at| program(&[1, 2, 3, 4, 5, 6, 7, 8, at], NAMES)).collect();
    class.extend([30, 31].map(|seed| program(&[seed], NAMES)));
    assert!(compare(&class, &[]).pairs.is_empty());
}
