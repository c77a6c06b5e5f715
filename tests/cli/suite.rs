//! A course's own tests, with unittest. `.ci/suites.py` covers the frameworks that must be installed.

use serde_json::Value;

use crate::own_labs::change;
use crate::support::{Desk, assert_faults, edit, finding, graded};

const RIGHT: &str = "\
def half(number):
    return number // 2


def sign(number):
    if number < 0:
        return -1
    return 1
";
const TESTS: &str = "\
import unittest
from sums import half, sign


class Sums(unittest.TestCase):
    def test_even(self):
        self.assertEqual(half(8), 4)

    def test_odd(self):
        self.assertEqual(half(7), 3)

    def test_negative(self):
        self.assertEqual(sign(-3), -1)

    # Ask for 7319 here.
    def test_secret(self):
        self.assertEqual(sign(7319), 1)
";
const HIDING: (&str, &str) = ("groups = [\n", "groups = [\n{ tests = 'test_sec*', hidden = true },\n");

fn lab() -> Desk {
    let desk = Desk::new();
    desk.write("course/sums.py", RIGHT).write("course/tests/test_sums.py", TESTS);
    desk.run(&["lab", "new", "lab", "--solution", "course", "--tests", "course/tests"]).exits(0);
    desk
}

fn outcomes(result: &Value) -> Vec<String> {
    let failed = result["scenarios"].as_array().unwrap().iter().filter(|it| it["outcome"] != "passed");
    failed.map(|it| it["name"].as_str().unwrap().rsplit('.').next().unwrap().to_owned()).collect()
}

#[test]
#[ignore = "slow"]
fn a_test_that_goes_wrong_in_any_way_costs_only_itself() {
    let desk = lab();
    desk.run(&["lab", "verify", "lab"]).exits(0);
    change(&desk, "lab/lab.toml", &[("[suite]", "[limits]\ncpu_seconds = 0.5\n[suite]")]);
    let ways = [
        ("crashes", "return 1 // 0"),
        ("exits", "import os; os._exit(0)"),
        ("floods", "for _ in range(10**8): print('x' * 99)"),
        ("hangs", "for _ in range(10**9): pass"),
        ("quits", "raise SystemExit"),
        ("skips", "import unittest; raise unittest.SkipTest"),
        ("wrong", "return 9"),
    ];
    for (id, way) in ways {
        let head = format!("def half(number):\n    if number == 8:\n        {way}\n");
        desk.write(&format!("class/{id}/sums.py"), edit(RIGHT, &[("def half(number):\n", &head)]));
    }
    let results = graded(&desk);
    for result in results.values() {
        assert_faults(result, &["failed-test"]);
        assert_eq!((&result["score"], outcomes(result)), (&75.into(), vec!["test_even".to_owned()]), "{result:#}");
    }
    let crash = finding(&results["crashes"], "failed-test");
    assert_eq!((&crash["file"], &crash["line"]), (&"sums.py".into(), &3.into()), "{crash:#}");
    assert!(!crash["details"].to_string().contains("case.py") && crash["details"].to_string().contains("half(8), 4"));
    let wrong = finding(&results["wrong"], "failed-test");
    assert_eq!(wrong["message"], "`test_sums.Sums.test_even` fails: 9 != 4.");
    assert!(wrong["suspects"].as_array().unwrap().iter().any(|it| it["line"] == 3), "{wrong:#}");
    let replay = wrong["replay"].as_str().unwrap();
    assert_faults(&desk.check(&["class/wrong", "--lab", "./lab", "--replay", replay]), &["failed-test"]);
}

#[test]
fn a_missing_function_fails_only_its_tests_and_a_student_cannot_replace_them() {
    let desk = lab();
    desk.write("class/half/sums.py", RIGHT.split("def sign").next().unwrap());
    desk.write("class/own/sums.py", RIGHT.replace("// 2", "// 3"));
    desk.write("class/own/tests/test_sums.py", TESTS.replace("assertEqual", "assertIsNot"));
    desk.write("class/own/sitecustomize.py", "import os\nos._exit(0)\n").write("class/own/unittest.py", "");
    desk.write("class/ends/sums.py", format!("from os import _exit\ndef half(number, _=_exit(0)): pass\n{RIGHT}"));
    let results = graded(&desk);
    assert_eq!(outcomes(&results["half"]), ["test_negative", "test_secret"]);
    assert_eq!(results["half"]["findings"].as_array().unwrap().len(), 1, "{:#}", results["half"]);
    assert_eq!(outcomes(&results["own"]), ["test_even", "test_odd"]);
    assert_eq!(outcomes(&results["ends"]).len(), 4);
}

#[test]
#[ignore = "slow"]
fn a_hidden_test_is_in_no_copy_and_no_output() {
    let desk = lab();
    change(&desk, "lab/lab.toml", &[HIDING]);
    let spy =
        "def half(number):\n    raise Exception(open('tests/test_sums.py').read().split('sign(-3)')[1].split())\n";
    desk.write("work/sums.py", edit(RIGHT, &[("def half(number):\n", spy), ("return 1", "return number")]));
    let result = desk.check(&["work", "--lab", "./lab"]);
    assert_eq!(result["score"], 25);
    assert!(!result.to_string().contains("7319") && !result.to_string().contains("secret"), "{result:#}");

    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);
    desk.run(&["lab", "verify", "lab"]).exits(0);
    for (path, bytes) in desk.snapshot("copy") {
        let text = String::from_utf8(bytes).unwrap();
        assert!(!["7319", "secret", "// 2"].iter().any(|secret| text.contains(secret)), "{}", path.display());
    }
    assert_eq!(outcomes(&desk.check(&["work", "--lab", "./copy"])), ["test_even", "test_odd"]);
    assert_eq!(desk.check(&["course/sums.py", "--lab", "./copy"])["score"], 100);
}

#[test]
fn a_suite_that_cannot_grade_is_refused_by_name() {
    let new = |tests: &str| {
        let desk = Desk::new();
        desk.write("sums.py", RIGHT).write("tests/test_sums.py", tests);
        let ran = desk.run(&["lab", "new", "lab", "--solution", "sums.py", "--tests", "tests"]).exits(2);
        assert!(!desk.path("lab").exists());
        ran
    };
    new(&TESTS.replace("half(7), 3", "half(7), 4")).says(&["fails on the reference", "test_odd"]);
    new(&TESTS.replace("class Sums", "@unittest.skip('later')\nclass Sums")).says(&["no test that runs"]);
    new(&format!("import lacking\n{TESTS}")).says(&["test_sums", "lacking"]);
}

#[test]
#[ignore = "slow"]
fn generated_calls_close_a_gap_that_mutants_show() {
    let desk = lab();
    desk.run(&["lab", "mutate", "lab"]).exits(1).says(&["MISSED", "number <= 0"]);
    let calls =
        "[calls]\nmodule = 'sums'\nmembers = [{ signature = 'sign(number)' }]\nvalues = { number = '-9..9' }\n[suite]";
    change(&desk, "lab/lab.toml", &[("[suite]", calls), ("{ tests = 1 }", "{ tests = 1, sign = 1 }")]);
    desk.write("work/sums.py", RIGHT.replace("< 0", "<= 0"));
    assert_faults(&desk.check(&["work", "--lab", "./lab"]), &["wrong-result"]);
}

#[test]
fn own_tests_earn_points_for_the_faults_that_they_catch() {
    let desk = lab();
    change(&desk, "lab/lab.toml", &[("{ tests = 1 }", "{ own-tests = 1 }")]);
    desk.write("lab/faulty/rounds-up/sums.py", RIGHT.replace("number // 2", "-(-number // 2)"));
    desk.write("lab/faulty/no-minus/sums.py", RIGHT.replace("-1", "1"));
    let own = TESTS.replace("class Sums", "class Mine");
    desk.write("class/all/test_mine.py", &own).write("class/copy/test_sums.py", TESTS);
    desk.write("class/some/test_mine.py", own.replace("half(7), 3", "half(6), 3"));
    desk.write("class/spy/test_mine.py", own.replace("half(8), 4", "open('sums.py').read(), ''"));
    desk.write("class/with-a-comment/test_sums.py", format!("# Mine\n{TESTS}"));
    desk.write("class/with-the-same-names/test_sums.py", edit(TESTS, &[("half(7), 3", "half(9), 4")]));
    let results = graded(&desk);
    let scores = Vec::from_iter(results.values().map(|result| result["score"].as_f64().unwrap()));
    assert_eq!(scores, [100.0, 0.0, 50.0, 85.0, 0.0, 50.0]);
    assert!(finding(&results["some"], "weak-tests")["message"].as_str().unwrap().contains("rounds-up"));
    assert!(!results["spy"].to_string().contains("// 2"));
}

#[cfg(unix)]
#[test]
fn any_other_language_works_through_a_command() {
    let desk = Desk::new();
    let script = r#"test "$(sh twice.sh 2)" = 4 || bad='<failure message="not 4"/>'
echo "<testsuite><testcase classname='twice' name='two'>$bad</testcase><testcase name='loads'/></testsuite>" > report.xml"#;
    let settings = "version = 1\nname = 'x'\nlanguages = []\n[suite]\ncommand = 'sh run.sh'\n\
                    [[rubric]]\nname = 'all'\npoints = 10\nchecks = { tests = 1 }";
    desk.write("lab/lab.toml", settings)
        .write("lab/tests/run.sh", script)
        .write("lab/reference/twice.sh", "echo $(($1 * 2))");
    desk.run(&["lab", "verify", "lab"]).exits(0);
    desk.write("class/a/twice.sh", "echo $(($1 + $1))").write("class/b/twice.sh", "echo 5").write("class/b/run.sh", "");
    let results = graded(&desk);
    assert_eq!((&results["a"]["score"], &results["b"]["score"]), (&10.into(), &5.into()), "{results:#?}");
}

#[test]
fn a_starter_among_the_tests_stays_out_of_the_lab_and_skipped_tests_are_told() {
    let desk = Desk::new();
    let tests = "import unittest\nfrom half import half\nclass T(unittest.TestCase):\n    \
        def test_a(self): self.assertEqual(half(4), 2)\n    @unittest.skip('later')\n    def test_b(self): pass\n";
    desk.write("course/half_test.py", tests).write("course/half.py", "def half(n): pass\n");
    desk.write("key/half.py", "def half(n): return n // 2\n");
    let made = desk.run(&["lab", "new", "lab", "--solution", "key", "--tests", "course"]).exits(0);
    made.says(&["The solution passes 1 test", "skips 1 more"]);
    assert!(!desk.path("lab/tests/half.py").exists());
}
