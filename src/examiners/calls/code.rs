//! The faults that a lab of calls can show.

pub use crate::model::code::*;

codes! {
    WRONG_RESULT "wrong-result", rank 301, blocks Runs:
        "After the same calls, a method or function gives the same result as the reference's.",
        "Paste the lines shown into a test of your own, and follow them by hand.";
    WRONG_EXCEPTION "wrong-exception", rank 302, blocks Runs:
        "A call that the handout refuses throws the exception that it names.",
        "Test the arguments first, before anything is changed, and mind the value on the boundary.";
    CHANGED_ARGUMENT "changed-argument", rank 303, blocks Nothing:
        "A call leaves alone the arguments that the handout says it must not change.",
        "A parameter is the caller's own list or array, not a copy. Build the result in a new one.";
    SHARED_RESULT "shared-result", rank 304, blocks Nothing:
        "A result that is to be new is not an array or a collection that something else holds too.",
        "Return a copy, so that the caller can change it without harm.";
    TOO_SLOW "too-slow", rank 344, blocks Nothing:
        "The work of a call grows no faster with its input than the handout allows.",
        "Look for a loop over all items inside another, or a search, a copy or a shift of a whole list in each call.";
    BROKEN_RULE "broken-rule", rank 345, blocks Nothing:
        "The code uses what the handout requires, and nothing that it bans.",
        "Read the handout's rules again. They hold for the helpers that you call too.";
}
