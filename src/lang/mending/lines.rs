//! Slips in the shape of a whole line.

use regex::Regex;

use super::{Mend, Stumble};

impl Stumble<'_> {
    /// Rewrites each of the lines that fits `pattern`. `message` has no full stop.
    pub fn rewrite_lines(
        &self,
        lines: impl IntoIterator<Item = usize>,
        [pattern, new]: [&str; 2],
        message: &str,
    ) -> Option<Mend> {
        let pattern = Regex::new(pattern).expect("the pattern is valid");
        let fitting = lines.into_iter().filter(|line| pattern.is_match(self.text_of(*line)));
        let splices = fitting.map(|line| (self.span(line), pattern.replace(self.text_of(line), new).into_owned()));
        self.replace_all(splices.collect(), message)
    }

    /// As far as that of the error.
    pub fn lines_so_far(&self) -> impl Iterator<Item = usize> + use<> {
        1..=self.line
    }

    /// Those of this file on which the compiler has found an error of the same kind.
    pub fn lines_with_this_error(&self) -> Vec<usize> {
        let alike = self.errors.iter().filter(|other| other.code == self.error.code).flat_map(|other| &other.place);
        let own =
            alike.filter(|place| place.file == self.file.path).map(|place| place.line.clamp(1, self.starts.len()));
        std::collections::BTreeSet::from_iter(own).into_iter().collect()
    }

    pub fn bare_condition(&self) -> Option<Mend> {
        let change = [r"^(\s*(?:\}\s*)?(?:else\s+)?(?:if|while)\s+)([^(\s].*?)(\s*\{\s*)$", "$1($2)$3"];
        self.rewrite_lines([self.line], change, "Put round brackets around the condition")
    }

    /// Words before or after all the code, such as a name or a pasted run. No line of a program is without a sign of code.
    pub fn stray_text(&self) -> Option<Mend> {
        let is_code = |line: &usize| {
            self.tokens_of(*line).iter().any(|(at, _)| self.file.text[*at..].starts_with([';', '{', '}', '@']))
                || self
                    .tokens_of(*line)
                    .iter()
                    .any(|(_, token)| matches!(token.word(), Some("class" | "import" | "package")))
        };
        let all = 1..=self.starts.len();
        let (first, last) = (all.clone().find(is_code)?, all.clone().rfind(is_code)?);
        let outside = all.filter(|line| !(first..=last).contains(line) && !self.tokens_of(*line).is_empty());
        let outside = Vec::from_iter(outside);
        let mend =
            self.rewrite_lines(outside.iter().copied(), ["^", "// "], "Make this text outside the class a comment");
        mend.filter(|_| outside.contains(&self.line))
    }
}
