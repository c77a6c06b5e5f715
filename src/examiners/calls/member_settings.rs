//! One entry of `members` in lab.toml, and the parameters that it describes.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::growth::Order;
use super::member::{Afterwards, Parameter};
use super::native::{self, Types};
use super::signature::{Declared, Signature, erased};
use crate::base::text;
use crate::judge::values::domain::{Domain, Scope};
use crate::model::value::Value;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "CallsMember")]
pub struct MemberSettings {
    /// As in `int topUp(int cents) throws IllegalArgumentException`, or `top_up(cents) raises ValueError`.
    pub signature: String,
    /// The check of the rubric that it earns; its own name if left out.
    pub check: Option<String>,
    /// The values of its parameters, where they differ from those of `[calls.values]`.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub values: BTreeMap<String, toml::Value>,
    /// It takes no arguments and changes nothing, so it is called after other calls to see what they did.
    #[serde(default)]
    pub getter: bool,
    /// False leaves it to the scenarios.
    pub generate: Option<bool>,
    /// Parameters whose arguments it must not change.
    #[serde(default)]
    pub unchanged: Vec<String>,
    /// Parameters whose arguments it must change as the reference does.
    #[serde(default)]
    pub changes: Vec<String>,
    /// The array or collection that it returns must be a new one.
    #[serde(default)]
    pub fresh: bool,
    /// The order of the list that it returns does not matter.
    #[serde(default)]
    pub any_order: bool,
    /// The text that it returns is compared as a console program's output is, so other wording costs only `format`.
    #[serde(default)]
    pub wording: bool,
    /// What it prints is compared.
    #[serde(default)]
    pub prints: bool,
    /// The messages of its exceptions are compared.
    #[serde(default)]
    pub message: bool,
    /// In C, it frees its object, and so is called last.
    #[serde(default)]
    pub frees: bool,
    /// In C and C++, parameters whose arguments are freed once it returns, so that it must copy what it keeps.
    #[serde(default)]
    pub borrowed: Vec<String>,
    /// In C and C++, the parameter that has the length of the array that it returns.
    pub result_length: Option<String>,
    /// How fast its work may grow with the size of its input. That earns the check `growth`.
    pub growth: Option<Order>,
    /// The parameter whose size that is, or the method that fills its object.
    pub grows_with: Option<String>,
    /// In place of the lab's.
    pub tolerance: Option<f64>,
    /// In place of the lab's.
    pub absolute_tolerance: Option<f64>,
}

/// A problem, and the keys that lead to it from the member or rule.
pub type Problem = (Vec<String>, String);

pub fn problem(key: &str, text: impl Into<String>) -> Problem {
    (vec![key.to_owned()], text.into())
}

pub fn parameters(
    settings: &MemberSettings,
    signature: &Signature,
    scope: &Scope<'_>,
    types: Option<&Types>,
) -> Result<Vec<Parameter>, Problem> {
    let declared = || signature.all_parameters().map(|parameter| parameter.name.as_str());
    let length = Vec::from_iter(settings.result_length.clone());
    let mentioned = [
        ("unchanged", &settings.unchanged),
        ("changes", &settings.changes),
        ("borrowed", &settings.borrowed),
        ("result_length", &length),
    ];
    let mentioned = mentioned.into_iter().flat_map(|(key, names)| names.iter().map(move |name| (key, name)));
    for (key, name) in mentioned.chain(settings.values.keys().map(|name| ("values", name))) {
        if !declared().any(|known| known.eq_ignore_ascii_case(name)) {
            let hint = text::suggestion(name, declared());
            return Err(problem(key, format!("`{}` has no parameter `{name}`.{hint}", signature.name)));
        }
    }
    let parameter = |Declared { type_name, name, .. }: &Declared| {
        let (key, class) = (name.to_lowercase(), erased(type_name));
        let domain = match settings.values.get(&key).or(scope.named.get(&key)) {
            Some(form) => Some(scope.read(form).map_err(|text| (vec!["values".to_owned(), key], text))?),
            None if scope.classes.contains(&class) => Some(Domain::Object { class, may_be_itself: false }),
            None if ["boolean", "bool"].contains(&class.as_str()) => {
                Some(Domain::Either([false, true].map(|truth| Domain::Exactly(Value::Boolean(truth))).into()))
            }
            None if settings.generate == Some(false) => None,
            None => {
                let hint = text::suggestion(name, scope.named.keys().map(String::as_str));
                let text = format!("`{name}` has no values. Give them in [calls.values], or set `generate = false`.");
                return Err(problem("signature", text + &hint));
            }
        };
        let is_in = |names: &[String]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        let afterwards = match (is_in(&settings.unchanged), is_in(&settings.changes)) {
            (true, true) => return Err(problem("changes", format!("`{name}` is in `unchanged` too"))),
            (true, false) => Afterwards::Unchanged,
            (false, true) => Afterwards::LikeReference,
            (false, false) => Afterwards::Anything,
        };
        Ok(Parameter {
            name: name.clone(),
            type_name: type_name.clone(),
            domain,
            afterwards,
            is_optional: false,
            length_of: None,
        })
    };
    let own = signature.parameters.as_deref().unwrap_or_default();
    let form =
        |at: usize| [&settings.values, scope.named].into_iter().find_map(|all| all.get(&own[at].name.to_lowercase()));
    let implied = |at: usize| {
        let (structs, Declared { name, type_name, .. }) = (&types?.structs, &own[at]);
        let is_list = |other: usize| form(other).and_then(|it| scope.read(it).ok()).is_some_and(|it| it.has_lists());
        let array = native::measured(own, at, is_list, form(at).is_some())
            .filter(|_| !settings.values.contains_key(&name.to_lowercase()));
        let domain = Some(Domain::Exactly(Value::Integer(0)));
        let length = Parameter {
            name: name.clone(),
            type_name: type_name.clone(),
            domain,
            afterwards: Afterwards::Anything,
            is_optional: false,
            length_of: array,
        };
        let is_open = form(at).is_none() && !scope.classes.contains(&erased(type_name));
        array.map(|_| length).or_else(|| native::out_parameter(&own[at], structs).filter(|_| is_open))
    };
    let mut all: Vec<Parameter> =
        (0..own.len()).map(|at| implied(at).map_or_else(|| parameter(&own[at]), Ok)).collect::<Result<_, _>>()?;
    if let Some((_, taken)) = &signature.result_call {
        let taken: Vec<Parameter> = taken.iter().map(parameter).collect::<Result<_, _>>()?;
        all.push(Parameter::of_result_calls(taken));
    } else if types.is_none() {
        let optional = all.iter_mut().zip(own).rev().take_while(|(_, declared)| declared.has_default);
        optional.for_each(|(parameter, _)| parameter.is_optional = true);
    }
    Ok(all)
}
