//! A result that goes up in steps is tried on both sides of a step.

use crate::support::{Desk, assert_faults, edit};

const FEE: &str = "\
def fee(minutes):
    if minutes <= 30:
        return 0.0
    return min((minutes + 59) // 60 * 2.5, 15.0)
";
const MAIN: &str = "print('Fee:', fee(int(input('Minutes? '))))\n";
const CONSOLE: &str = "[console]\nprompts = [{ values = ['1..1440'] }]\n\
    [[rubric]]\nname = 'fee'\npoints = 100\nchecks = { generated = 1 }\n";
const CALLS: &str = "[calls]\nmodule = 'fee'\nmembers = [{ signature = 'fee(minutes: int)' }]\n\
    values = { minutes = ['1..1440'] }\n[[rubric]]\nname = 'fee'\npoints = 100\nchecks = { fee = 1 }\n";

#[test]
fn a_fee_that_is_wrong_only_just_past_a_later_hour_fails_under_every_seed() {
    for (tables, main, code) in [(CONSOLE, MAIN, "wrong-value"), (CALLS, "", "wrong-result")] {
        let (desk, right) = (Desk::new(), format!("{FEE}{main}"));
        let lab = format!("version = 1\nname = 'fee'\nlanguages = ['python']\n{tables}[hints]\nsuspects = false\n");
        desk.write("lab/lab.toml", lab).write("lab/reference/fee.py", &right);
        desk.write("work/fee.py", edit(&right, &[("(minutes + 59) // 60", "(minutes // 61 + 1)")]));
        for seed in ["0", "1", "2"] {
            assert_faults(
                &desk.run(&["check", "work", "--lab", "lab", "--seed", seed, "--format", "json"]).json(),
                &[code],
            );
        }
    }
}
