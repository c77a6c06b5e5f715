//! The question that a hand-in with two programs for the lab raises.

const BETWEEN: &str = " are both programs for this lab, and would get different grades. Is ";
const END: &str = " the one that was meant?";

/// The files in which the two programs start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rivals<'a> {
    pub graded: &'a str,
    pub other: &'a str,
}

impl<'a> Rivals<'a> {
    pub fn question(self) -> String {
        let Self { graded, other } = self;
        format!("{graded} and {other}{BETWEEN}{graded}{END}")
    }

    /// `None` for any other question.
    pub fn of_question(question: &'a str) -> Option<Self> {
        let (both, graded) = question.strip_suffix(END)?.split_once(BETWEEN)?;
        Some(Self { graded, other: both.strip_prefix(graded)?.strip_prefix(" and ")? })
    }
}

#[cfg(test)]
mod tests {
    use super::Rivals;

    #[test]
    fn a_question_gives_its_two_files_back() {
        let rivals = Rivals { graded: "this and that/a.py", other: "b and c.py" };
        assert_eq!(Rivals::of_question(&rivals.question()), Some(rivals));
        assert_eq!(Rivals::of_question("Of 9 programs, only 8 were tried. Is a.py the one that was meant?"), None);
    }
}
