//! A compiler's errors, and the finding that explains them.

use crate::code::Code;
use crate::finding::Finding;
use crate::program::Place;
use crate::text;

const MOST_FURTHER_ERRORS: usize = 4;

#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// javac's own name for the error.
    pub code: String,
    pub place: Option<Place>,
    pub column: Option<usize>,
    pub message: String,
}

impl Diagnostic {
    pub fn new(file: &str, line: &str, column: &str, message: &str) -> Self {
        let place = line.parse().ok().filter(|_| !file.is_empty()).map(|line| Place { file: file.to_owned(), line });
        // javac adds where it looked, which tells a beginner nothing.
        let lines = message.lines().map(str::trim).filter(|line| !line.starts_with("location:")).take(3);
        let message =
            lines.map(|line| line.strip_prefix("symbol:").unwrap_or(line).trim()).collect::<Vec<_>>().join(": ");
        Self {
            code: String::new(),
            place,
            column: column.parse().ok().filter(|column| *column > 0),
            message: text::shorten(&message, 300),
        }
    }

    /// Reads the `file:line:column: error: message` lines of a C compiler.
    pub fn parse_all(output: &str) -> Vec<Self> {
        let parse = |line: &str| {
            let (place, message) = line.split_once(": error: ").or_else(|| line.split_once(": fatal error: "))?;
            let [column, line, file] = place.rsplitn(3, ':').collect::<Vec<_>>()[..] else { return None };
            Some(Self::new(file.trim_start_matches("./"), line, column, message))
        };
        let linker = |line: &str| {
            Some(Self::new("", "", "", &line[line.find("undefined reference").or(line.find("multiple definition"))?..]))
        };
        output.lines().filter_map(|line| parse(line).or_else(|| linker(line))).collect()
    }

    fn hint(&self) -> Option<&'static str> {
        let says = |text: &str| self.message.contains(text);
        Some(match self.code.strip_prefix("compiler.err.")? {
            code if code.starts_with("cant.resolve") && (says("class Scanner") || says("class Random")) => {
                "Import it at the top of the file, as in `import java.util.Scanner;`."
            }
            code if code.starts_with("cant.resolve") && says("variable") => {
                "Check the spelling, and where it is declared: a variable declared between { and } is gone after the }."
            }
            code if code.starts_with("feature.not.supported") || code.starts_with("preview.feature") => {
                "This needs a newer Java release than the lab allows."
            }
            "premature.eof" => "A closing brace } is missing.",
            "missing.ret.stmt" => "Every way through the method must end in a return.",
            "var.might.not.have.been.initialized" => "Give the variable a value where you declare it.",
            "non-static.cant.be.ref" => "What a static method such as main uses directly must be static too.",
            "illegal.char" => {
                "The line holds a character that Java does not know, such as a curly quote from a word processor."
            }
            _ => return None,
        })
    }
}

pub fn finding(errors: &[Diagnostic]) -> Finding {
    let Some((first, further)) = errors.split_first() else {
        return Finding::fault(Code::CompileError, "The program does not compile.");
    };
    let mut finding = Finding::fault(Code::CompileError, format!("The program does not compile: {}", first.message))
        .at(first.place.clone());
    (finding.column, finding.hint) = (first.column, first.hint().map(str::to_owned));
    let line = |error: &Diagnostic| match &error.place {
        Some(place) => format!("also {}:{}: {}", place.file, place.line, error.message),
        None => format!("also {}", error.message),
    };
    finding.details = further.iter().take(MOST_FURTHER_ERRORS).map(line).collect();
    if further.len() > MOST_FURTHER_ERRORS {
        finding.details.push(format!("and {} more", further.len() - MOST_FURTHER_ERRORS));
    }
    finding
}
