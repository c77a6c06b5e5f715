//! Values and calls as C or C++ source.

use super::types::{Shape, qualified, shape};
use crate::model::interface::{self, Interface};
use crate::model::notation::{self, Notation, Statement};
use crate::model::value::Value;

/// Whether it is C++.
pub struct Native<const IS_CPP: bool>;

/// With braces for a list or a struct.
fn initialiser(value: &Value, is_letter: bool) -> String {
    match value {
        Value::List(items) | Value::Tuple(items) => {
            format!("{{{}}}", Vec::from_iter(items.iter().map(|item| initialiser(item, is_letter))).join(", "))
        }
        Value::Text(letter) if is_letter => format!("'{}'", letter.escape_default()),
        _ => notation::spell(value, ["NULL", "true", "false"]),
    }
}

impl<const IS_CPP: bool> Notation for Native<IS_CPP> {
    fn has_types(&self) -> bool {
        true
    }

    fn shown(&self, value: &Value) -> String {
        initialiser(value, false)
    }

    fn literal(&self, value: &Value, type_name: &str) -> String {
        match value {
            Value::Boolean(truth) if !IS_CPP => u8::from(*truth).to_string(),
            _ => initialiser(value, matches!(shape(type_name, &Interface::default()), Shape::Letter)),
        }
    }

    fn variable_for(&self, value: &Value, type_name: &str, name: &str) -> Option<(String, String)> {
        let (first, is_constant) = (self.literal(value, type_name), type_name.contains("const"));
        let size = |room: usize| if room > 0 { room.to_string() } else { String::new() };
        let declaration = match (shape(type_name, &Interface::default()), value) {
            (_, Value::Null | Value::Object(_)) => return None,
            (Shape::Text { room }, _) if !is_constant => format!("char {name}[{}] = {first};", size(room)),
            (Shape::Pointer { item, .. }, Value::List(items)) if items.is_empty() => format!("{item} {name}[1];"),
            (Shape::Pointer { item, room }, Value::List(_)) => {
                format!("{}{item} {name}[{}] = {first};", if is_constant { "const " } else { "" }, size(room))
            }
            (Shape::Pointer { item, .. }, _) => return Some((format!("{item} {name} = {first};"), format!("&{name}"))),
            (_, Value::List(_) | Value::Tuple(_)) => format!("{} {name} = {first};", qualified(type_name)),
            _ if type_name.contains('&') && !is_constant => format!("{} {name} = {first};", qualified(type_name)),
            _ => return None,
        };
        Some((declaration, name.to_owned()))
    }

    fn construction(&self, class: &str, arguments: &str) -> String {
        format!("{class}({arguments})")
    }

    fn method_call(&self, owner: &str, name: &str, arguments: &[String]) -> String {
        let operation = interface::operation(name, &[&[owner.to_owned()], arguments].concat());
        operation.unwrap_or_else(|| format!("{owner}.{name}({})", arguments.join(", ")))
    }

    fn write(&self, statement: Statement<'_>) -> Vec<String> {
        vec![match statement {
            Statement::Do(call) | Statement::Print { value: call, type_name: "" } => format!("{call};"),
            Statement::Assign { type_name: None, name, value } => format!("{name} = {value};"),
            Statement::Assign { type_name: Some(type_name), name, value } => {
                format!("{type_name} {name} = {value};").replace("* ", "*")
            }
            Statement::Print { value, .. } if value.starts_with("std::cout") => format!("{value};"),
            Statement::Print { value, type_name } => printing(value, type_name, IS_CPP),
            Statement::Attempt { call, .. } => format!("try {{ {call}; }} catch (...) {{ }}"),
            Statement::Repeat { turns, body } => format!("for (int i = 0; i < {turns}; i++) {{ {} }}", body.join(" ")),
            Statement::Comment(text) => format!("// {text}"),
        }]
    }
}

fn printing(value: &str, type_name: &str, is_cpp: bool) -> String {
    const WHOLE: [&str; 5] = ["int", "long", "short", "unsigned", "size_t"];
    let name = qualified(type_name);
    let format = match shape(type_name, &Interface::default()) {
        Shape::Vector(item) if !item.contains("vector") => {
            return format!("for (auto item : {value}) std::cout << item << ' ';");
        }
        Shape::Text { .. } | Shape::StdString => "%s",
        Shape::Letter => "%c",
        Shape::Truth => "%d",
        Shape::Number if ["float", "double"].contains(&name.as_str()) => "%g",
        Shape::Number if name == "int" => "%d",
        Shape::Number if WHOLE.iter().any(|word| name.split(' ').any(|own| own == *word)) => "%lld",
        _ => return format!("{type_name} result = {value};"),
    };
    match format {
        _ if is_cpp => format!("std::cout << ({value}) << '\\n';"),
        "%lld" => format!("printf(\"%lld\\n\", (long long){value});"),
        _ => format!("printf(\"{format}\\n\", {value});"),
    }
}
