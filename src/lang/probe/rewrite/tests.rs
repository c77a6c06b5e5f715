use super::*;

/// Without blank lines.
fn versions(path: &str, own: &str, donor: &str) -> Vec<(String, Option<Lender>)> {
    let (own, donor) =
        (Program::of_text(path, own), Donor::of(&Program::of_text(path, donor), Lender::Reference).unwrap());
    let sketch = Sketch::of(&own).unwrap();
    let versions = sketch.versions(&Focus { member: None, suspects: Vec::new(), most_statements: 3 }, &[&donor]);
    let tidy = |text: &str| Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty())).join("\n");
    versions.iter().map(|version| (tidy(&version.text), version.lender)).collect()
}

#[test]
fn borrowed_statements_come_in_the_students_names_and_indentation() {
    let own =
        "def evens(items):\n\tkept = []\n\tfor item in items:\n\t\tif item % 2:\n\t\t\tkept + [item]\n\treturn kept\n";
    let donor = "def evens(xs):\n  out = []\n  for x in xs:\n    if x % 2 == 0:\n      out.append(x)\n  return out\n";
    let right = "def evens(items):\n\tkept = []\n\tfor item in items:\n\t\tif item % 2 == 0:\n\t\t\tkept.append(item)\n\treturn kept";
    assert!(versions("a.py", own, donor).contains(&(right.to_owned(), Some(Lender::Reference))));
}

#[test]
fn a_missing_arm_is_borrowed_in_a_language_with_braces() {
    let own = "int sign(int n) {\n  int s = 0;\n  if (n > 0) {\n    s = 1;\n  }\n  return s;\n}\n";
    let donor = "int sign(int x) {\n int r = 0;\n if (x > 0) { r = 1; }\n else if (x < 0) { r = -1; }\n return r;\n}\n";
    let found = versions("a.c", own, donor);
    assert!(
        found.iter().any(|(text, _)| text.contains("  }\n  else if (n < 0) { s = -1; }\n  return s;")),
        "{found:#?}"
    );
}

#[test]
fn a_search_that_gives_up_at_once_is_mended_with_no_donor() {
    let own = "def has(x, xs):\n  for y in xs:\n    if y == x:\n      return True\n    else:\n      return False\n";
    let right = "def has(x, xs):\n  for y in xs:\n    if y == x:\n      return True\n  return False";
    assert!(versions("a.py", own, "").contains(&(right.to_owned(), None)));
}

#[test]
fn no_version_goes_around_the_students_work_or_writes_it_for_them() {
    let donor = "def ordered(xs):\n  return sorted(xs, reverse=True)\n";
    let attempt =
        "def ordered(xs):\n  out = []\n  while xs:\n    out.append(min(xs))\n    xs.remove(min(xs))\n  return out\n";
    for own in [attempt, "def ordered(xs):\n  pass\n"] {
        assert!(versions("a.py", own, donor).iter().all(|(text, _)| !text.contains("sorted")));
    }
}

#[test]
fn no_version_is_right_only_by_accident() {
    let own = "def f(day, xs):\n  found = []\n  for n in xs:\n    if n in found == True:\n      found = found.append(xs[n])\n  \
               for i in xs:\n    print(xs[n], xs[i])\n  return len(found) > 1\n";
    let found = Vec::from_iter(versions("a.py", own, "").into_iter().map(|(text, _)| text));
    let has = |code: &str| found.iter().any(|text| text.contains(code));
    assert_eq!(["if n in found:", "  found.append(", "print(xs[i], xs[i])"].map(has), [true; 3]);
    assert_eq!(["found != True", "xs = found.append(", "len(day)"].map(has), [false; 3]);
}
