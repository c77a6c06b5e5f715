//! Writes the first form of a lab's files, for its instructor to go on from.

use crate::base::toml_file::VERSION;
use crate::lang::Language;
use crate::model::input::Input;

/// A scenario's file.
#[derive(Default)]
pub struct ScenarioDraft<'a> {
    pub about: Option<&'a str>,
    pub group: Option<&'a str>,
    pub points: Option<f64>,
    pub hidden: bool,
    pub input: &'a [Input],
    pub output: Option<&'a str>,
}

impl ScenarioDraft<'_> {
    pub fn text(&self) -> String {
        let keys: [(&str, Option<toml::Value>); 7] = [
            ("version", Some(i64::from(VERSION).into())),
            ("about", self.about.map(Into::into)),
            ("group", self.group.map(Into::into)),
            ("points", self.points.map(Into::into)),
            ("hidden", self.hidden.then_some(true.into())),
            ("input", Some(self.input.iter().map(Input::spelling).collect::<Vec<_>>().into())),
            ("output", self.output.map(Into::into)),
        ];
        keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
    }
}

/// The lab.toml of a console lab that is made from .in and .out files.
pub struct SettingsDraft<'a> {
    pub name: &'a str,
    pub languages: Vec<&'static dyn Language>,
    /// The solution's own file, if it has classes.
    pub class: Option<&'a str>,
}

impl SettingsDraft<'_> {
    pub fn text(&self) -> String {
        let value = |text: &str| toml::Value::from(text).to_string();
        let languages: Vec<String> = self.languages.iter().map(|language| language.key()).collect();
        let blanks = [
            ("@JAVA@", self.class.map(|class| format!("\n[java]\nclass = {}\n", value(class))).unwrap_or_default()),
            ("@LANGUAGES@", toml::Value::from(languages).to_string()),
            ("@NAME@", value(self.name)),
        ];
        blanks
            .iter()
            .fold(include_str!("draft.toml.in").to_owned(), |text, (blank, value)| text.replacen(blank, value, 1))
    }
}
