//! Values and calls as Java source. Library classes are named in full, so that no import is needed.

use crate::model::notation::{self, Notation, PLAIN_WORDS, Statement};
use crate::model::value::Value;

const COLLECTIONS: [&str; 9] = [
    "ArrayList",
    "LinkedList",
    "ArrayDeque",
    "HashSet",
    "LinkedHashSet",
    "TreeSet",
    "HashMap",
    "LinkedHashMap",
    "TreeMap",
];
const TEXT_TYPES: [&str; 5] = ["", "String", "Object", "CharSequence", "Comparable"];

pub struct JavaNotation;

/// A type's simple name, and its type arguments.
fn take_apart(type_name: &str) -> (&str, Vec<&str>) {
    let (base, rest) = type_name.split_once('<').unwrap_or((type_name, ""));
    let mut depth = 0;
    let arguments = rest.strip_suffix('>').unwrap_or(rest).split(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ',' && depth == 0
    });
    (base.rsplit(['.', '$']).next().unwrap_or(base).trim(), arguments.map(str::trim).collect())
}

impl JavaNotation {
    fn items(&self, items: &[Value], type_name: &str) -> String {
        items.iter().map(|item| self.literal(item, type_name)).collect::<Vec<_>>().join(", ")
    }
}

impl Notation for JavaNotation {
    fn has_types(&self) -> bool {
        true
    }

    fn shown(&self, value: &Value) -> String {
        match value {
            Value::Set(items) if items.is_empty() => "{}".to_owned(),
            _ => notation::spell(value, PLAIN_WORDS),
        }
    }

    fn literal(&self, value: &Value, type_name: &str) -> String {
        let type_name = &type_name.replace("...", "[]").replace("java.lang.", "");
        let (base, arguments) = take_apart(type_name);
        let argument = |index: usize| arguments.get(index).copied().unwrap_or("");
        let class = |usual| if COLLECTIONS.contains(&base) { base } else { usual };
        match (value, base) {
            (Value::List(items) | Value::Tuple(items) | Value::Set(items), _) => match type_name.strip_suffix("[]") {
                Some(item_type) => format!("new {type_name} {{{}}}", self.items(items, item_type)),
                None => {
                    let usual = match base {
                        "Set" => "LinkedHashSet",
                        "Queue" | "Deque" => "LinkedList",
                        _ => "ArrayList",
                    };
                    let items = self.items(items, argument(0));
                    format!("new java.util.{}<>(java.util.Arrays.asList({items}))", class(usual))
                }
            },
            (Value::Map(entries), _) => {
                let put = |(key, item): &(Value, Value)| {
                    format!("put({}, {}); ", self.literal(key, argument(0)), self.literal(item, argument(1)))
                };
                let puts: String = entries.iter().map(put).collect();
                format!("new java.util.{}<>() {{{{ {puts}}}}}", class("LinkedHashMap"))
            }
            (Value::Text(text), "char" | "Character") => match text.as_str() {
                "'" => r"'\''".to_owned(),
                _ => format!("'{}'", self.shown(value).get(1..).and_then(|it| it.strip_suffix('"')).unwrap_or("")),
            },
            (Value::Text(constant), _) if base.len() > 1 && !TEXT_TYPES.contains(&base) => format!("{base}.{constant}"),
            (Value::Float(number), _) if number.is_nan() => "Double.NaN".to_owned(),
            (Value::Float(number), _) if number.is_infinite() => format!("({:?} / 0)", number.signum()),
            (Value::Integer(number), "long" | "Long") => format!("{number}L"),
            (Value::Integer(number), "double" | "Double") => format!("{number}.0"),
            (Value::Integer(number), "short" | "byte") => format!("({base}) {number}"),
            (Value::Integer(_) | Value::Float(_), "float" | "Float") => format!("{value}f"),
            _ => self.shown(value),
        }
    }

    fn construction(&self, class: &str, arguments: &str) -> String {
        format!("new {class}({arguments})")
    }

    fn write(&self, statement: Statement<'_>) -> Vec<String> {
        vec![match statement {
            Statement::Do(call) => format!("{call};"),
            Statement::Assign { type_name: None, name, value } => format!("{name} = {value};"),
            Statement::Assign { type_name: Some(type_name), name, value } => {
                format!("{} {name} = {value};", type_name.replace("...", "[]"))
            }
            Statement::Print { value, type_name } => match type_name.replace("...", "[]").matches("[]").count() {
                0 => format!("System.out.println({value});"),
                1 => format!("System.out.println(java.util.Arrays.toString({value}));"),
                _ => format!("System.out.println(java.util.Arrays.deepToString({value}));"),
            },
            Statement::Attempt { call, exception } => format!("try {{ {call}; }} catch ({exception} expected) {{ }}"),
            Statement::Repeat { turns, body } => format!("for (int i = 0; i < {turns}; i++) {{ {} }}", body.join(" ")),
            Statement::Comment(text) => format!("// {text}"),
        }]
    }
}
