//! Values and calls as Python source.

use crate::model::notation::{self, Notation, Statement};
use crate::model::value::Value;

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
