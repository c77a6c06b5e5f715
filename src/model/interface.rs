//! What a lab calls in a language that cannot be asked at run time: the compiler must be told.

/// How C++ writes each operator that a lab can call, and the name that it has in checks and scenarios.
pub const OPERATORS: [(&str, &str); 17] = [
    ("==", "operator_equals"),
    ("!=", "operator_differs"),
    ("<=", "operator_at_most"),
    (">=", "operator_at_least"),
    ("+=", "operator_add"),
    ("-=", "operator_subtract"),
    ("*=", "operator_multiply"),
    ("<<", PRINTING),
    ("[]", "operator_index"),
    ("=", "operator_assign"),
    ("<", "operator_less"),
    (">", "operator_greater"),
    ("+", "operator_plus"),
    ("-", "operator_minus"),
    ("*", "operator_times"),
    ("/", "operator_over"),
    ("%", "operator_modulo"),
];
pub const PRINTING: &str = "operator_print";
pub const DESTRUCTOR: &str = "destructor";

/// A function's name as a lab has it, from how the source spells it.
pub fn lab_name(spelling: &str) -> &str {
    let sign = spelling.strip_prefix("operator").map(str::trim);
    let operator = OPERATORS.iter().find(|(known, _)| Some(*known) == sign).map(|(_, name)| *name);
    operator.or(spelling.starts_with('~').then_some(DESTRUCTOR)).unwrap_or(spelling)
}

/// An operator on its operands, or `None` if that is no operator's name.
pub fn operation(name: &str, operands: &[String]) -> Option<String> {
    let (sign, _) = OPERATORS.iter().find(|(_, known)| *known == name)?;
    Some(match (*sign, operands) {
        ("[]", [owner, index]) => format!("{owner}[{index}]"),
        ("<<", [owner]) => format!("std::cout << {owner}"),
        (_, [only]) => format!("{sign}{only}"),
        _ => operands.join(&format!(" {sign} ")),
    })
}

#[derive(Clone, Default)]
pub struct Interface {
    /// One for each of the lab's members.
    pub prototypes: Vec<Prototype>,
    /// The plain structs, with their fields.
    pub structs: Vec<(String, Vec<Variable>)>,
    /// The classes and the opaque types whose objects the lab keeps.
    pub classes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// With any `*`, `&` and `[]`.
    pub type_name: String,
    pub name: String,
}

#[derive(Clone)]
pub struct Prototype {
    pub form: Form,
    /// With its template's arguments. Empty for a free function.
    pub class: String,
    pub name: String,
    pub result: String,
    /// Without the object.
    pub parameters: Vec<Variable>,
    /// The parameter that says how long the array is that it returns.
    pub result_length: Option<usize>,
    /// The arguments that are freed as soon as it returns.
    pub borrowed: Vec<usize>,
    /// Its object is gone afterwards.
    pub frees: bool,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    Function,
    Constructor,
    Method,
    Field,
    /// A function that takes its object first, as a pointer of this type.
    OnHandle(String),
}
