//! The mechanical edits that javac's errors suggest.

use crate::lang::mending::{Mend, Stumble};
use crate::lang::syntax::{JAVA, tree};

const KEYWORDS: &str = "boolean break case catch char class continue default do double else false final float for if \
    import int long new null package private public return static switch this throw throws true try void while";
const LIBRARY: &str = "ArrayList Arrays Character Collections Double HashMap Integer Math Random Scanner String \
    StringBuilder System abs add charAt close contains equals equalsIgnoreCase format get hasNext hasNextInt \
    hasNextLine in indexOf io isEmpty java length max min next nextBoolean nextDouble nextInt nextLine out parseDouble \
    parseInt pow print printf println random remove round size split sqrt substring toLowerCase toString toUpperCase \
    trim util valueOf";
const PACKAGES: [(&str, &str); 8] = [
    (
        "java.util",
        "ArrayDeque ArrayList Arrays Collection Collections Comparator Deque HashMap HashSet InputMismatchException \
        Iterator LinkedHashMap LinkedList List Locale Map NoSuchElementException Objects Optional Queue Random Scanner \
        Set Stack TreeMap TreeSet",
    ),
    (
        "java.io",
        "BufferedReader BufferedWriter File FileNotFoundException FileReader FileWriter IOException InputStreamReader \
        PrintWriter",
    ),
    ("java.nio.file", "Files Path Paths"),
    ("java.text", "DecimalFormat NumberFormat"),
    ("java.math", "BigDecimal BigInteger RoundingMode"),
    ("java.time", "LocalDate LocalDateTime LocalTime"),
    ("java.util.stream", "Collectors IntStream Stream"),
    ("java.util.concurrent", "ThreadLocalRandom TimeUnit"),
];

pub fn propose(stumble: &Stumble<'_>) -> Vec<Mend> {
    let code = stumble.error.code.strip_prefix("compiler.err.").unwrap_or("");
    let message = &stumble.error.message;
    let name = ["variable ", "method ", "class ", "package "]
        .iter()
        .find_map(|kind| message.split_once(kind)?.1.split(['(', ' ', ':']).next())
        .unwrap_or("");
    if code.starts_with("cant.resolve") || code == "doesnt.exist" {
        let known = format!("{LIBRARY} {KEYWORDS}");
        let respelt = name.split('.').filter(|part| !known.split_whitespace().any(|known| known == *part));
        let respelt = respelt.filter_map(|part| stumble.respell(part, &known));
        // The copy compiles without such an import only if nothing uses it.
        let unused =
            stumble.rewrite_lines(stumble.lines_with_this_error(), [r"^\s*import\s[^;]*;", ""], "Remove this import");
        return import(stumble, name).map_or_else(|| respelt.chain(unused).collect(), |import| vec![import]);
    }
    if code == "var.might.not.have.been.initialized" {
        return first_value(stumble, name).into_iter().collect();
    }
    if code == "unreachable.stmt" {
        let statement = [r"^[^{};]*;\s*(//.*)?$", ""];
        return stumble
            .rewrite_lines([stumble.line], statement, "Remove this statement, which can never run")
            .into_iter()
            .collect();
    }
    if code == "non-static.cant.be.ref" {
        return make_static(stumble, name).into_iter().collect();
    }
    let lines = [stumble.stray_text(), stumble.bare_condition()];
    let signs = [stumble.typography(), stumble.closing_quote(), stumble.brace(), stumble.round_bracket(stumble.line)];
    lines.into_iter().chain(signs).flatten().chain(stumble.semicolons()).chain(stumble.keywords(KEYWORDS)).collect()
}

fn import(stumble: &Stumble<'_>, class: &str) -> Option<Mend> {
    let (package, _) = PACKAGES.iter().find(|(_, classes)| classes.split_whitespace().any(|known| known == class))?;
    stumble.add_heading(&format!("import {package}.{class};"), &["package ", "import "])
}

/// The one that a field of its type would have.
fn first_value(stumble: &Stumble<'_>, name: &str) -> Option<Mend> {
    let lines = Vec::from_iter(stumble.lines_so_far());
    let declared = |line: usize, (types, value): (&str, &str)| {
        let pattern = format!(r"^(\s*(?:{types})\s+(?:[^;(]*,\s*)?{})(\s*[,;])", regex::escape(name));
        stumble.rewrite_lines([line], [&pattern, &format!("$1 = {value}$2")], &format!("Give `{name}` a first value"))
    };
    let kinds = [("int|long|double|float|char", "0"), ("boolean", "false"), (r"[A-Z][\w<>\[\]]*", "null")];
    lines.into_iter().rev().find_map(|line| kinds.into_iter().find_map(|kind| declared(line, kind)))
}

fn make_static(stumble: &Stumble<'_>, name: &str) -> Option<Mend> {
    let text = &stumble.file.text;
    // javac names `this` where a static method makes an object of an inner class.
    let made = stumble.tokens_of(stumble.line).windows(2).find(|pair| pair[0].1.word() == Some("new"));
    let name = if name == "this" { made?[1].1.word()? } else { name };
    let kinds: &[&str] =
        if stumble.says("method") { &["method_declaration"] } else { &["field_declaration", "class_declaration"] };
    let tree = JAVA.parse(text)?;
    let declaration = tree::nodes(&tree).into_iter().filter(|node| kinds.contains(&node.kind())).find(|node| {
        let declarators = node.children_by_field_name("declarator", &mut node.walk()).collect::<Vec<_>>();
        let mut names = declarators.iter().chain([node]).filter_map(|named| named.child_by_field_name("name"));
        names.any(|own| text[own.byte_range()] == *name)
    })?;
    let after_modifiers = declaration.children(&mut declaration.walk()).find(|child| child.kind() != "modifiers")?;
    Some(stumble.insert(after_modifiers.start_byte(), "static ", format!("Declare `{name}` as `static`.")))
}
