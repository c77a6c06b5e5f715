//! Values and calls as Python source.

use crate::model::notation::{self, Notation, Statement};
use crate::model::value::Value;

const OPERATORS: [(&str, &str); 16] = [
    ("add", "+"),
    ("sub", "-"),
    ("mul", "*"),
    ("truediv", "/"),
    ("floordiv", "//"),
    ("mod", "%"),
    ("matmul", "@"),
    ("and", "&"),
    ("or", "|"),
    ("xor", "^"),
    ("eq", "=="),
    ("ne", "!="),
    ("lt", "<"),
    ("le", "<="),
    ("gt", ">"),
    ("ge", ">="),
];

pub struct PythonNotation;

impl Notation for PythonNotation {
    fn has_types(&self) -> bool {
        false
    }

    fn shown(&self, value: &Value) -> String {
        notation::spell(value, ["None", "True", "False"])
    }

    fn literal(&self, value: &Value, _: &str) -> String {
        match value {
            Value::Float(number) if !number.is_finite() => format!("float(\"{number}\")"),
            _ => self.shown(value),
        }
    }

    fn construction(&self, class: &str, arguments: &str) -> String {
        format!("{class}({arguments})")
    }

    /// A special method is shown as its users write it.
    fn method_call(&self, owner: &str, name: &str, arguments: &[String]) -> String {
        let special = name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or("");
        let sign = OPERATORS.iter().find(|(known, _)| *known == special).map(|(_, sign)| sign);
        match (special, arguments, sign) {
            (_, [other], Some(sign)) => format!("{owner} {sign} {other}"),
            ("len" | "str" | "repr" | "abs" | "bool" | "int" | "float" | "next", [], _) => {
                format!("{special}({owner})")
            }
            ("iter", [], _) => format!("list({owner})"),
            ("neg", [], _) => format!("-{owner}"),
            ("getitem", [key], _) => format!("{owner}[{key}]"),
            ("contains", [item], _) => format!("{item} in {owner}"),
            ("call", ..) => format!("{owner}({})", arguments.join(", ")),
            _ => format!("{owner}.{name}({})", arguments.join(", ")),
        }
    }

    fn write(&self, statement: Statement<'_>) -> Vec<String> {
        match statement {
            Statement::Do(call) => vec![call.to_owned()],
            Statement::Assign { name, value, .. } => vec![format!("{name} = {value}")],
            Statement::Print { value, .. } => vec![format!("print({value})")],
            Statement::Attempt { call, exception } => vec![format!("try: {call}"), format!("except {exception}: pass")],
            Statement::Repeat { turns, body } => {
                let body = body.iter().map(|line| format!("    {line}"));
                [format!("for i in range({turns}):")].into_iter().chain(body).collect()
            }
            Statement::Comment(text) => vec![format!("# {text}")],
        }
    }
}
