//! The faults that a console lab can show.

use crate::judge::text::comparer::{Discrepancy, Mismatch};
pub use crate::model::code::*;
use crate::model::finding::Finding;

codes! {
    WRONG_VALUE "wrong-value", rank 300, blocks Runs:
        "For the same input, the program prints the same results as the reference.",
        "Work the input shown through by hand, and compare with the marked characters.";
    MISSING_LINE "missing-line", rank 310, blocks Runs:
        "The program prints every result that the reference does.",
        "Look for a case that your conditions skip, such as an error that gets no message.";
    EXTRA_LINE "extra-line", rank 320, blocks Runs:
        "The program prints no result beside the right one.",
        "Look for a missing else or break, or a case that should have been skipped.";
    WRONG_FILE "wrong-file", rank 322, blocks Runs:
        "The program leaves the same results in its files as the reference.",
        "Run it with the arguments and files shown, and open the file that it writes.";
    WRONG_STATUS "wrong-status", rank 324, blocks Runs:
        "The program's exit status tells whether it succeeded, as the reference's does.",
        "After an error, end with System.exit(1), sys.exit(1) or return 1 from main. Otherwise end with 0.";
    READS_TOO_MUCH "reads-too-much", rank 330, blocks Runs:
        "The program reads input only where the reference does.",
        "Look for a second read of the same answer, or a loop that does not end when it should.";
    READS_TOO_LITTLE "reads-too-little", rank 340, blocks Runs:
        "The program waits for input wherever the reference does.",
        "Look for a loop that ends too soon, or a read that takes the rest of the line before.";
}

pub fn finding(Mismatch { how, form, is_free }: Mismatch) -> Finding {
    let finding = match how {
        Discrepancy::WrongValue => Finding::fault(WRONG_VALUE, "The program prints another result than the reference."),
        Discrepancy::MissingLine => {
            Finding::fault(MISSING_LINE, "The program leaves out a line that the reference prints.")
        }
        Discrepancy::ExtraLine => {
            Finding::fault(EXTRA_LINE, "The program prints a result where the reference has none.")
        }
        Discrepancy::Unsure(question) => Finding::fault(UNREADABLE, question),
    };
    let finding = finding.with_site(form);
    if is_free { finding.with_hint("Any words will do for this message.") } else { finding }
}
