//! The usual causes of Java's crashes and compile errors.

use crate::lang::diagnostic::Diagnostic;
use crate::lang::sandbox_hint;
use crate::model::subject::Crash;

pub const ZERO_BOUND: &str = "nextInt(n) needs n above 0.";

pub const LINE_LEFT_UNREAD: &str = "nextInt() leaves the end of its line unread, so a nextLine() after it returns an empty string. Read every answer the same way.";
pub const INPUT_CLOSED: &str = "A Scanner was closed earlier. Closing one closes System.in for good, even for a new Scanner. Remove the close() call.";
pub const INPUT_ENDED: &str =
    "The program read after the end of its input. Ask hasNext() or hasNextLine() before each read.";

pub const MISFIT: &str = "Compare the names, parameters and types in your class with the handout, letter by letter.";

pub fn for_crash(crash: &Crash) -> Option<&'static str> {
    let kind = crash.short_kind();
    let within = |name: &str| crash.frames.iter().any(|frame| frame.method.contains(name));
    let says = |text: &str| crash.message.contains(text);
    let opens_window = kind == "HeadlessException" || within("javax.swing.") || within("java.awt.");
    let input_is_closed =
        says("Scanner closed") || says("Stream closed") || (kind == "NoSuchElementException" && within("Scanner"));
    let read_empty_line =
        says("For input string: \"\"") || (kind == "StringIndexOutOfBoundsException" && within("charAt"));
    Some(match kind {
        _ if opens_window => {
            "The program opens a dialog window. This lab uses the console: print with System.out and read with a Scanner."
        }
        _ if input_is_closed => INPUT_CLOSED,
        _ if read_empty_line => LINE_LEFT_UNREAD,
        "ArrayIndexOutOfBoundsException" | "IndexOutOfBoundsException" => {
            "A number was used as an index before it was checked. Test that it is in range first."
        }
        "StackOverflowError" => "A method keeps calling itself and never returns.",
        "NullPointerException" => "A variable was used before anything was assigned to it.",
        "IllegalArgumentException" if says("bound must be") => ZERO_BOUND,
        _ => return sandbox_hint(&crash.message),
    })
}

pub fn for_compile_error(error: &Diagnostic) -> Option<&'static str> {
    let says = |text: &str| error.message.contains(text);
    Some(match error.code.strip_prefix("compiler.err.")? {
        code if code.starts_with("cant.resolve") && (says("class Scanner") || says("class Random")) => {
            "Import it at the top of the file, as in `import java.util.Scanner;`."
        }
        code if code.starts_with("cant.resolve") && says("variable") => {
            "Check the spelling, and where it is declared: a variable declared between { and } is gone after the }."
        }
        code if code.starts_with("feature.not.supported") || code.starts_with("preview.feature") => {
            "This needs a newer Java release than the lab allows."
        }
        "limit.nesting" => "Split the deepest expression or chain of statements into several shorter ones.",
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

/// Whether a newer JDK would report this error too.
pub fn fails_on_any_release(error: &Diagnostic) -> bool {
    let code = error.code.strip_prefix("compiler.err.").unwrap_or("");
    [
        "var.might.not.have.been.initialized",
        "missing.ret.stmt",
        "unreachable.stmt",
        "premature.eof",
        "already.defined",
        "non-static.cant.be.ref",
    ]
    .contains(&code)
        || (code.starts_with("cant.resolve") && error.message.contains("variable") && !error.message.contains("IO"))
}

/// Methods and classes that the library has gained since Java 17.
const NEWER_NAMES: [&str; 14] = [
    "getFirst",
    "getLast",
    "addFirst",
    "addLast",
    "removeFirst",
    "removeLast",
    "reversed",
    "clamp",
    "ceilDiv",
    "IO",
    "firstEntry",
    "lastEntry",
    "SequencedCollection",
    "threadId",
];

/// Why an error need not be one with the student's own JDK and libraries. `line` is the one that it is on.
pub fn doubt(error: &Diagnostic, line: &str, release: u32) -> Option<String> {
    let code = error.code.strip_prefix("compiler.err.")?;
    if let Some(imported) = line.trim().strip_prefix("import ").filter(|_| code == "doesnt.exist") {
        let parts: Vec<&str> = imported.trim_start_matches("static ").trim().splitn(3, '.').collect();
        let is_a_library = ["org", "com", "edu", "net", "io", "javafx", "jakarta", "lombok"].contains(&parts[0]);
        return is_a_library.then(|| {
            format!(
                "It imports from `{}`, a library that the lab does not provide.",
                parts[..parts.len().min(2)].join(".")
            )
        });
    }

    // The first line of the message says only that a symbol is missing, and the next which.
    let symbol = error.message.split("location").next().unwrap_or("");
    let names_newer = symbol.split(|c: char| !c.is_alphanumeric()).any(|word| NEWER_NAMES.contains(&word));
    let is_newer = code.starts_with("feature.not.supported")
        || code.starts_with("preview.feature")
        || code.starts_with("underscore.as.identifier")
        || (code.starts_with("cant.resolve") && names_newer);
    is_newer.then(|| format!("It uses something of a newer Java than {release}, which this lab is compiled for."))
}

/// Whether an error in a file of the lab's can come from a difference in the student's class.
pub fn may_be_misfit(error: &Diagnostic) -> bool {
    let code = error.code.strip_prefix("compiler.err.").unwrap_or("");
    let is_syntax = ["expected", "illegal.", "premature.eof", "unclosed", "not.stmt"];
    !is_syntax.iter().any(|start| code.starts_with(start))
}
