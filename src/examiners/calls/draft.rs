//! Writes the first form of a lab.toml from the headings in a solution.

use std::collections::BTreeMap;

use super::signature::{Signature, erased};
use crate::lang::Language;
use crate::model::source::SourceFile;

/// A member's heading as lab.toml spells it, if the line has one that students are to write.
fn heading(line: &str, class: Option<&str>) -> Option<String> {
    let Some(definition) = line.trim().strip_prefix("def ") else {
        let heading = line.trim().split('{').next()?.trim();
        return (heading.starts_with("public ") && heading.contains('(') && !heading.contains(" main("))
            .then(|| heading.to_owned());
    };
    let definition = definition.trim_end().strip_suffix(':')?;
    let is_member = line.len() - line.trim_start().len() == if class.is_some() { 4 } else { 0 };
    match definition.strip_prefix("__init__").zip(class) {
        Some((rest, class)) => Some(format!("{class}{}", rest.trim_end_matches(" -> None"))),
        None => (is_member && !definition.starts_with('_') && !definition.starts_with("main("))
            .then(|| definition.to_owned()),
    }
}

fn values(type_name: &str) -> String {
    let item = type_name.strip_suffix("[]").or_else(|| type_name.split_once(['<', '['])?.1.strip_suffix(['>', ']']));
    match (item, erased(type_name).to_lowercase().as_str()) {
        (Some(item), _) => format!("{{ list = {}, size = \"0..8\" }}", values(item)),
        (_, "string" | "str") => "{ text = \"[a-z]{0,8}\" }".to_owned(),
        (_, "char" | "character") => "{ text = \"[a-z]\" }".to_owned(),
        (_, "double" | "float") => "\"0.0..20.0\"".to_owned(),
        (_, "bool" | "boolean") => "[true, false]".to_owned(),
        _ => "\"0..20\"".to_owned(),
    }
}

/// `None` if the file has no member that a lab could call.
pub fn settings(name: &str, language: &'static dyn Language, file: &SourceFile) -> Option<String> {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let declared = file.text.lines().find_map(|line| line.strip_prefix("class ")?.split([':', '(', ' ']).next());
    let class = if language.has_classes() { Some(file.stem()) } else { declared };
    let parsed = |heading: String| Some((Signature::parse(&heading).ok()?, heading));
    let members: Vec<_> = file.text.lines().filter_map(|line| parsed(heading(line, class)?)).collect();
    let parameters = members.iter().flat_map(|(signature, _)| signature.parameters.iter().flatten());
    let parameters = parameters.filter(|it| Some(it.type_name.trim_matches(['"', '\''])) != class);
    let values: BTreeMap<_, _> = parameters.map(|it| (&it.name, values(&it.type_name))).collect();
    let checks: BTreeMap<_, _> =
        members.iter().map(|(signature, _)| (&signature.name, format!("{} = 1", signature.name))).collect();

    let mut text =
        format!("version = 1\nname = {}\nlanguages = [{}]\n\n[calls]\n", quoted(name), quoted(&language.key()));
    text.extend((!language.has_classes()).then(|| format!("module = {}\n", quoted(file.stem()))));
    text.extend(class.map(|class| format!("class = {}\n", quoted(class))));
    text += "# Add `getter = true` to a member that only tells the state, and name what a member throws in its signature.\nmembers = [\n";
    text.extend(members.iter().map(|(_, heading)| format!("  {{ signature = {} }},\n", quoted(heading))));
    text += "]\n\n# These are guesses. Give each parameter the values that your handout covers.\n[calls.values]\n";
    text.extend(values.iter().map(|(name, values)| format!("{name} = {values}\n")));
    text += &format!(
        "\n[[rubric]]\nname = \"members\"\npoints = 100\nchecks = {{ {} }}\n",
        Vec::from_iter(checks.into_values()).join(", ")
    );
    (!members.is_empty()).then_some(text)
}
