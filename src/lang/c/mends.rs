//! The mechanical edits that the errors of gcc and clang suggest, in C and in C++.

use crate::lang::mending::{self, Mend, Stumble};

const KEYWORDS: &str = "bool break case char const continue default define do double else false float for if include \
    int long namespace return struct switch true typedef unsigned using void while";
const C_HEADERS: [(&str, &str); 8] = [
    (
        "stdio.h",
        "EOF FILE NULL fclose fgets fopen fprintf getchar printf putchar puts scanf sprintf stderr stdin stdout",
    ),
    ("stdlib.h", "EXIT_FAILURE EXIT_SUCCESS RAND_MAX abs atoi exit free malloc rand srand"),
    ("stdbool.h", "bool false true"),
    ("string.h", "strcat strcmp strcpy strlen"),
    ("math.h", "M_PI ceil fabs floor pow round sqrt"),
    ("limits.h", "INT_MAX INT_MIN LONG_MAX"),
    ("ctype.h", "isalpha isdigit isspace tolower toupper"),
    ("time.h", "time time_t"),
];
/// Their names are in `std`.
const CPP_HEADERS: [(&str, &str); 8] = [
    ("iostream", "cerr cin cout endl"),
    ("string", "getline stod stoi string to_string"),
    ("vector", "vector"),
    ("map", "map"),
    ("set", "set"),
    ("iomanip", "fixed setfill setprecision setw"),
    ("sstream", "istringstream ostringstream stringstream"),
    ("fstream", "fstream ifstream ofstream"),
];
const UNKNOWN_NAME: [&str; 9] = [
    "undeclared",
    "not declared",
    "not been declared",
    "unknown type name",
    "does not name a",
    "is not a member of",
    "no member named",
    "undefined reference",
    "incomplete type",
];

pub fn propose(stumble: &Stumble<'_>, is_cpp: bool) -> Vec<Mend> {
    let headers = || C_HEADERS.iter().chain(CPP_HEADERS.iter().filter(|_| is_cpp));
    if stumble.says("No such file") || stumble.says("file not found") {
        return misspelt_header(stumble, headers().map(|(header, _)| *header)).into_iter().collect();
    }
    let mut mends = Vec::from_iter(stumble.typography().into_iter().chain(of_lines(stumble)));
    if UNKNOWN_NAME.iter().any(|words| stumble.says(words)) {
        let name = unknown_name(stumble);
        let declares = |(_, names): &&(&str, &str)| names.split_whitespace().any(|known| known == name);
        if let Some((header, _)) = headers().find(declares) {
            let is_in_std = !header.ends_with(".h");
            mends.extend(stumble.add_heading(&format!("#include <{header}>"), &["#include"]));
            mends.extend(stumble.add_heading("using namespace std;", &["#include"]).filter(|_| is_in_std));
            // The name may need both, and the error stays until it has them.
            mends.iter_mut().for_each(|mend| mend.is_partial = is_in_std);
        } else if name == "main" {
            let own = mending::meant(name, stumble.file.words());
            mends.extend(own.and_then(|own| stumble.rename(own, name)));
        } else {
            let library: Vec<&str> = headers().map(|(_, names)| *names).chain([KEYWORDS, "std"]).collect();
            mends.extend(stumble.respell(name, &library.join(" ")));
        }
        return mends;
    }
    mends.extend([stumble.closing_quote(), stumble.brace(), stumble.round_bracket(stumble.line)].into_iter().flatten());
    mends.into_iter().chain(stumble.semicolons()).chain(stumble.keywords(KEYWORDS)).collect()
}

/// The compiler may stumble only where such a line takes effect, so the lines before the error are looked at too.
fn of_lines(stumble: &Stumble<'_>) -> impl Iterator<Item = Mend> {
    let rewrite = |change, message| stumble.rewrite_lines(stumble.lines_so_far(), change, message);
    let mends = [
        rewrite([r#"^(\s*)(include\s*[<"]|define\s+[A-Z])"#, "$1#$2"], "Start this line with `#`"),
        rewrite([r"^(\s*(?:int|void)\s+main)(\s*\{|\s*$)", "$1()$2"], "Write `()` after `main`"),
        stumble.bare_condition(),
        rewrite([r"^(\s*#\s*define\s+\w+\s+[-\w.]+)\s*;", "$1"], "Remove the semicolon from this `#define`"),
    ];
    mends.into_iter().flatten()
}

/// The name that the message quotes, without its namespace or parameters.
fn unknown_name<'a>(stumble: &Stumble<'a>) -> &'a str {
    let message: &str = &stumble.error.message;
    let message = message.split_once("no member named").map_or(message, |(_, rest)| rest);
    let quoted = message.split(['\'', '`', '‘', '’']).nth(1).unwrap_or("");
    quoted.trim_start_matches("std::").split([' ', '(', '<']).next().unwrap_or("")
}

fn misspelt_header<'a>(stumble: &Stumble<'_>, headers: impl Iterator<Item = &'a str> + Clone) -> Option<Mend> {
    let line = stumble.text_of(stumble.line);
    let (before, rest) = line.split_once('<')?;
    let written = rest.split_once('>')?.0;
    let stem = written.trim().trim_end_matches(".h");
    let stems = || headers.clone().map(|header| header.trim_end_matches(".h"));
    let meant = stems().find(|known| *known == stem).or_else(|| mending::meant(stem, stems()))?;
    let header = headers.clone().find(|header| header.trim_end_matches(".h") == meant)?;
    let start = stumble.span(stumble.line).start + before.len() + 1;
    Some(stumble.replace(start..start + written.len(), header, format!("Write `{header}` in place of `{written}`.")))
}
