//! The faults that a suite can show.

pub use crate::model::code::*;

codes! {
    FAILED_TEST "failed-test", rank 305, blocks Nothing:
        "The code passes each of the course's tests.",
        "Read the test's line that is shown, and follow the same calls through your code by hand.";
    WEAK_TESTS "weak-tests", rank 346, blocks Nothing:
        "Your own tests pass on a correct program, and fail on a faulty one.",
        "Test each rule of the handout, on both sides of each of its limits.";
}
