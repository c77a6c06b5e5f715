//! What a parameter holds, as its type, its default or its name tells, and the values that a draft gives it.

use crate::draft::toml_text::{list, quoted};
use crate::judge::values::literal::LiteralParser;
use crate::model::value::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Whole,
    Decimal,
    Truth,
    Letter,
    Text,
    List(Box<Kind>),
    Set(Box<Kind>),
    Map(Box<Kind>, Box<Kind>),
    Tuple(Vec<Kind>),
    /// One of the solution's classes.
    Object(String),
    /// The constants of an enum.
    OneOf(Vec<String>),
    /// The lambdas to pass.
    Function(Vec<String>),
}

/// The types that a solution declares.
#[derive(Default)]
pub struct Declarations {
    pub classes: Vec<String>,
    pub enums: Vec<(String, Vec<String>)>,
    pub is_python: bool,
}

/// What a function takes and gives, and the method by which it is called in Java.
pub struct FunctionType {
    pub method: &'static str,
    pub takes: Vec<String>,
    gives: String,
}

/// The name of a type, and the types in its brackets.
fn parts(type_name: &str) -> (&str, Vec<&str>) {
    let Some((name, rest)) = type_name.split_once(['<', '[']) else { return (type_name, Vec::new()) };
    let mut depth = 0;
    let at_top = |c: char| {
        depth += i32::from("<[".contains(c)) - i32::from(">]".contains(c));
        c == ',' && depth == 0
    };
    let inner = rest.strip_suffix(['>', ']']).unwrap_or(rest).split(at_top).map(str::trim);
    let unbounded = inner.map(|part| part.trim_start_matches("? extends ").trim_start_matches("? super "));
    (name, unbounded.filter(|part| !part.is_empty()).collect())
}

fn bare(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name).trim_matches(['"', '\'', ' '])
}

fn is_type_variable(name: &str) -> bool {
    name.len() == 1 || ["Object", "Any", "object", "Comparable", "Number"].contains(&name)
}

impl FunctionType {
    pub fn of(type_name: &str) -> Option<Self> {
        let (name, inner) = parts(type_name);
        let boxed = |at: usize| inner.get(at).copied().filter(|it| !is_type_variable(it)).unwrap_or("Integer");
        let (method, takes, gives) = match bare(name) {
            "IntUnaryOperator" => ("applyAsInt", vec!["int"], "int"),
            "IntBinaryOperator" => ("applyAsInt", vec!["int", "int"], "int"),
            "DoubleUnaryOperator" => ("applyAsDouble", vec!["double"], "double"),
            "DoubleBinaryOperator" => ("applyAsDouble", vec!["double", "double"], "double"),
            "IntPredicate" => ("test", vec!["int"], "boolean"),
            "Predicate" => ("test", vec![boxed(0)], "boolean"),
            "Function" => ("apply", vec![boxed(0)], boxed(1)),
            "UnaryOperator" => ("apply", vec![boxed(0)], boxed(0)),
            "BiFunction" => ("apply", vec![boxed(0), boxed(1)], boxed(2)),
            "BinaryOperator" => ("apply", vec![boxed(0), boxed(0)], boxed(0)),
            "Comparator" => ("compare", vec![boxed(0), boxed(0)], "order"),
            "Supplier" => ("get", Vec::new(), boxed(0)),
            "Callable" => ("", inner.first().map_or(vec!["int"], |list| parts(list).1), boxed(1)),
            _ => return None,
        };
        Some(Self { method, takes: takes.into_iter().map(str::to_owned).collect(), gives: gives.to_owned() })
    }

    pub fn on_numbers(count: usize, gives: &str) -> Self {
        Self { method: "", takes: vec!["int".to_owned(); count], gives: gives.to_owned() }
    }

    pub fn lambdas(&self, is_python: bool) -> Kind {
        let is_text = |name: &str| ["String", "str"].contains(&name);
        let names = &["a", "b", "c"][..self.takes.len().min(3)];
        let number = |at: usize| match (self.takes.get(at), is_python) {
            (None, _) => "3".to_owned(),
            (Some(name), true) if is_text(name) => format!("len({})", names[at]),
            (Some(name), false) if is_text(name) => format!("{}.length()", names[at]),
            _ => names[at].to_owned(),
        };
        let (a, b) = (number(0), number(1));
        let bodies = match self.gives.as_str() {
            "boolean" | "Boolean" | "bool" => vec![format!("{a} % 2 == 0"), format!("{a} > {b}")],
            "order" => vec![format!("Double.compare({a}, {b})"), format!("Double.compare({b}, {a})")],
            "String" => vec![format!("{a} + \"!\"")],
            "str" => vec![format!("str({a}) + '!'")],
            "Double" => vec![format!("{a} + 0.5 * {b}")],
            _ => vec![format!("{a} + {b}"), format!("2 * {a} - {b}")],
        };
        let typed = Vec::from_iter(self.takes.iter().zip(names).map(|(type_name, name)| format!("{type_name} {name}")));
        let head =
            if is_python { format!("lambda {}:", names.join(", ")) } else { format!("({}) ->", typed.join(", ")) };
        Kind::Function(bodies.iter().map(|body| format!("{head} {body}")).collect())
    }
}

impl Declarations {
    /// `None` for a type that a lab cannot make, or that does not say what it holds.
    pub fn kind_of(&self, type_name: &str) -> Option<Kind> {
        let type_name =
            type_name.trim_matches(['"', '\'', ' ']).trim_start_matches("final ").trim_end_matches(" | None");
        if let Some(item) = type_name.strip_suffix("[]").or_else(|| type_name.strip_suffix("...")) {
            return Some(Kind::List(self.kind_of(item)?.into()));
        }
        if let Some(function) = FunctionType::of(type_name) {
            return Some(function.lambdas(self.is_python));
        }
        let (name, inner) = parts(type_name);
        let (name, item) = (bare(name), |at: usize| self.kind_of(inner.get(at)?).map(Box::new));
        if let Some((_, constants)) = self.enums.iter().find(|(own, _)| own == name) {
            return Some(Kind::OneOf(constants.clone()));
        }
        Some(match name.to_lowercase().as_str() {
            _ if self.classes.iter().any(|class| class == name) => Kind::Object(name.to_owned()),
            "int" | "integer" | "long" | "short" | "byte" => Kind::Whole,
            "float" | "double" => Kind::Decimal,
            "bool" | "boolean" => Kind::Truth,
            "char" | "character" => Kind::Letter,
            "str" | "string" | "charsequence" => Kind::Text,
            "list" | "arraylist" | "linkedlist" | "collection" | "iterable" | "sequence" => Kind::List(item(0)?),
            "set" | "hashset" | "treeset" => Kind::Set(item(0)?),
            "dict" | "map" | "hashmap" | "treemap" | "mapping" => Kind::Map(item(0)?, item(1)?),
            "tuple" if !inner.is_empty() => {
                Kind::Tuple((0..inner.len()).map(|at| Some(*item(at)?)).collect::<Option<_>>()?)
            }
            "optional" if self.is_python => *item(0)?,
            _ if is_type_variable(name) => Kind::Whole,
            _ => return None,
        })
    }

    /// For a parameter without a type, the likeliest first.
    pub fn candidates(&self, name: &str, default: Option<&str>) -> Vec<Kind> {
        use Kind::{Decimal, Text, Whole};
        const TEXTS: [&str; 17] = [
            "s", "text", "word", "name", "string", "str", "sentence", "phrase", "line", "message", "title", "label",
            "owner", "password", "prefix", "suffix", "key",
        ];
        const LISTS: [&str; 9] = ["lst", "list", "seq", "arr", "array", "xs", "items", "values", "data"];
        let list = |kind: Kind| Kind::List(kind.into());
        let is_named = |names: &[&str]| {
            name.to_lowercase().split('_').any(|part| names.contains(&part.trim_end_matches(char::is_numeric)))
        };
        let is_plural_text =
            name.strip_suffix('s').is_some_and(|one| TEXTS.iter().any(|it| it.len() > 1 && one.ends_with(it)));
        let table = Kind::Map(Text.into(), Whole.into());
        let mut kinds = match default {
            Some("True" | "False") => vec![Kind::Truth],
            Some(text) if text.starts_with(['"', '\'']) => vec![Text],
            Some(text) if text.contains('.') && text.parse::<f64>().is_ok() => vec![Decimal],
            Some(text) if text.starts_with('(') && text.contains(',') => {
                Vec::from_iter(LiteralParser::new(text, &[]).only_value().ok().as_ref().and_then(Kind::of_value))
            }
            _ if is_named(&["dict", "dictionary"]) => vec![table.clone()],
            _ if is_named(&["set"]) => vec![Kind::Set(Whole.into())],
            _ if is_named(&["matrix", "grid"]) => vec![list(list(Whole))],
            _ if is_named(&["tuple"]) => vec![Kind::Tuple(vec![Whole, Whole])],
            _ if is_named(&["c", "ch", "char", "letter"]) && name != "c" => vec![Kind::Letter],
            _ if is_named(&TEXTS) => vec![Text],
            _ if is_plural_text => vec![list(Text)],
            _ if is_named(&LISTS) => vec![list(Whole)],
            _ if is_named(&["pred", "predicate", "test", "cond", "keep"]) => {
                vec![FunctionType::on_numbers(1, "bool").lambdas(true)]
            }
            _ => Vec::new(),
        };
        let pair = Kind::Tuple(vec![Text, Whole]);
        let others =
            [Whole, list(Whole), Text, list(pair), list(Text), table, list(list(Whole)), Kind::Set(Whole.into())];
        let functions = [1, 2].map(|count| FunctionType::on_numbers(count, "int").lambdas(true));
        let objects = self.classes.iter().cloned().map(Kind::Object).flat_map(|it| [it.clone(), list(it)]);
        for kind in others.into_iter().chain(objects).chain(functions) {
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
        }
        if default == Some("[]") {
            kinds.retain(|kind| matches!(kind, Kind::List(_)));
        }
        kinds
    }
}

/// The numbers and texts of one parameter, wherever they stand in its value.
#[derive(Clone)]
pub struct Span {
    pub low: i64,
    pub high: i64,
    /// Some below `low`, which the solution has a branch for.
    pub has_negatives: bool,
    pub text: String,
    /// Texts that the solution compares it with.
    pub words: Vec<String>,
    pub is_sorted: bool,
    /// As a decimal, it is a part of one.
    pub is_share: bool,
    /// As a list of lists, it has just so many rows and columns.
    pub grid: Option<[usize; 2]>,
    /// As a list, it is as long as another that it comes with.
    pub length: Option<usize>,
    /// As an object, it may be missing.
    pub may_be_null: bool,
    /// The solution refuses a value of another type.
    pub may_be_mistyped: bool,
    /// As a decimal, it is rounded up or down after some arithmetic, whose noise would then decide the result.
    pub is_stepped: bool,
}

impl Span {
    /// Without the value of another type.
    pub fn ordinary(&self) -> Self {
        Self { may_be_mistyped: false, ..self.clone() }
    }
}

pub const USUAL_HIGHEST: i64 = 20;
/// Mostly a few, so that items repeat.
pub const ITEM_TEXT: &str = "tea|jam|fig|rice|[a-z]{1,7}";

/// A float holds these without error.
const EXACT_FRACTIONS: &str = "[0.5, 0.75, 1.5, 2.25, 7.5]";

fn one_of(forms: Vec<String>) -> String {
    if forms.len() == 1 { forms.concat() } else { format!("[{}]", forms.join(", ")) }
}

impl Kind {
    /// `None` if the value does not tell, as an empty list does not.
    pub fn of_value(value: &Value) -> Option<Self> {
        let first = |items: &[Value]| items.iter().find_map(Self::of_value).map(Box::new);
        Some(match value {
            Value::Integer(_) => Self::Whole,
            Value::Float(_) => Self::Decimal,
            Value::Text(_) => Self::Text,
            Value::List(items) => Self::List(first(items)?),
            Value::Set(items) => Self::Set(first(items)?),
            Value::Tuple(parts) => Self::Tuple(parts.iter().map(Self::of_value).collect::<Option<_>>()?),
            Value::Map(pairs) => {
                let (key, item) = pairs.first()?;
                Self::Map(Self::of_value(key)?.into(), Self::of_value(item)?.into())
            }
            _ => return None,
        })
    }

    pub fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_) | Self::Map(..))
    }

    pub fn holds_texts(&self) -> bool {
        match self {
            Self::List(item) | Self::Set(item) | Self::Map(item, _) => **item == Self::Text || item.holds_texts(),
            Self::Tuple(parts) => parts.contains(&Self::Text),
            _ => false,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Whole | Self::Decimal)
    }

    /// As `[calls.values]` spells it.
    pub fn form(&self, span: &Span) -> String {
        let own = self.own_form(&span.ordinary());
        let other = match self {
            Self::Text | Self::Letter => "7",
            Self::Whole => "[\"tea\", 2.5]",
            _ => "\"tea\"",
        };
        if span.may_be_mistyped { format!("[{own}, {own}, {own}, {other}]") } else { own }
    }

    fn own_form(&self, span: &Span) -> String {
        let numbers = |point: &str| {
            let (mut ranges, small) = (vec![(span.low, span.high)], USUAL_HIGHEST.min(span.high));
            let is_wide = span.high > 5 * USUAL_HIGHEST && span.low < USUAL_HIGHEST;
            ranges.extend(is_wide.then_some((span.low, USUAL_HIGHEST.max(span.high / 20))));
            ranges.extend(span.has_negatives.then_some((-small, small)));
            one_of(ranges.iter().map(|(low, high)| format!("\"{low}{point}..{high}{point}\"")).collect())
        };
        let item = |kind: &Self| {
            kind.form(&Span { text: ITEM_TEXT.to_owned(), is_sorted: false, may_be_null: false, ..span.clone() })
        };
        match self {
            Self::Whole => numbers(""),
            Self::Decimal if span.is_share => "\"0.00..1.00\"".to_owned(),
            Self::Decimal if span.is_stepped => format!("[{}, {EXACT_FRACTIONS}]", numbers("")),
            Self::Decimal => numbers(".0"),
            Self::Truth => "[true, false]".to_owned(),
            Self::Letter | Self::Text => {
                let pattern = if *self == Self::Letter { "[a-e]" } else { &span.text };
                let words = span.words.iter().filter(|word| *self == Self::Text || word.chars().count() == 1);
                one_of(words.map(|word| quoted(word)).chain([format!("{{ text = {} }}", quoted(pattern))]).collect())
            }
            Self::List(inner) if matches!(**inner, Self::List(_)) => {
                let Self::List(cell) = &**inner else { return String::new() };
                let grid = |[rows, columns]: [usize; 2]| {
                    format!("{{ list = {{ list = {}, size = {columns} }}, size = {rows} }}", item(cell))
                };
                span.grid.map_or_else(|| one_of(vec![grid([2, 2]), grid([3, 3])]), grid)
            }
            Self::List(inner) => {
                let sorted = if span.is_sorted { ", sorted = true" } else { "" };
                let size = span.length.map_or_else(|| quoted("0..8"), |length| length.to_string());
                format!("{{ list = {}, size = {size}{sorted} }}", item(inner))
            }
            Self::Set(inner) => format!("{{ set = {}, size = \"0..6\" }}", item(inner)),
            Self::Map(key, value) => {
                let values = value.form(&Span { high: span.high.min(5), ..span.clone() });
                format!("{{ keys = {}, values = {values}, size = \"0..6\" }}", item(key))
            }
            Self::Tuple(parts) => format!("{{ tuple = [{}] }}", Vec::from_iter(parts.iter().map(item)).join(", ")),
            Self::Object(class) => {
                let nothing = span.may_be_null.then(|| "{ exactly = \"None\" }".to_owned());
                one_of([format!("{{ object = {} }}", quoted(class))].into_iter().chain(nothing).collect())
            }
            Self::OneOf(constants) => list(constants),
            Self::Function(lambdas) => {
                one_of(lambdas.iter().map(|it| format!("{{ function = {} }}", quoted(it))).collect())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_of_both_languages_give_the_same_kinds() {
        let declarations = Declarations { classes: vec!["Card".into()], ..Declarations::default() };
        let list = |kind: Kind| Some(Kind::List(kind.into()));
        for (names, kind) in [
            (["int[]", "list[int]"], list(Kind::Whole)),
            (["java.util.List<? extends Card>", "Sequence['Card']"], list(Kind::Object("Card".into()))),
            (["Map<String, Double>", "dict[str, float]"], Some(Kind::Map(Kind::Text.into(), Kind::Decimal.into()))),
            (["Scanner", "list"], None),
        ] {
            assert_eq!(names.map(|name| declarations.kind_of(name)), [kind.clone(), kind], "{names:?}");
        }
    }
}
