//! The `[calls]` table of lab.toml.

use std::collections::BTreeMap;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::growth::{Bound, GROWTH, Input};
use super::hierarchy::{self, Kinship};
use super::member::{Member, Native, Role, Strictness};
use super::member_settings::{MemberSettings, Problem, parameters, problem};
use super::native::{self, Types};
use super::rules::{Feature, Rule};
use super::signature::{Declared, Signature, erased, is_name};
use crate::base::text;
use crate::base::toml_file::TomlFile;
use crate::judge::chance::CHANCE;
use crate::judge::values::compare::Leeway;
use crate::judge::values::domain::Scope;
use crate::lang::LanguageName;
use crate::model::check::{self, Check};
use crate::model::interface::DESTRUCTOR;
use crate::model::library::Passing;

pub const TABLE: &str = "calls";
const USUAL_TOLERANCE: f64 = 1e-6;
const LONGEST_SEQUENCE: usize = 500;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Calls")]
pub struct Settings {
    /// The class that members belong to, unless their signature names another.
    class: Option<String>,
    /// The file that holds the functions and classes, without its extension. Not for Java.
    module: Option<String>,
    /// The constructors, methods, functions and fields that are graded.
    members: Vec<MemberSettings>,
    /// The values of parameters, by name.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    values: BTreeMap<String, toml::Value>,
    /// What the code must and must not use.
    #[serde(default)]
    rules: Vec<RuleSettings>,
    /// How far a float may be from the reference's, as a share of it. One in a million if left out.
    tolerance: Option<f64>,
    /// How far it may be outright, as for results that may be rounded. The same as a given `tolerance` if left out.
    absolute_tolerance: Option<f64>,
    /// The most calls in a generated sequence, apart from getters.
    #[serde(default = "usual_length")]
    pub length: usize,
    /// The reference draws random numbers, so each result is held against all that it could have given.
    #[serde(default)]
    pub chance: bool,
    /// A call on which the reference fails, without its signature saying so, is never made. Otherwise the lab is refused.
    #[serde(default)]
    skip_failures: bool,
    /// In C and C++, the plain structs that are passed, as in `Point { int x; int y; }`.
    #[serde(default)]
    structs: Vec<String>,
    /// In C++, the types that templates are tried with, as in `T = int`.
    #[serde(default)]
    types: Vec<String>,
}

fn usual_length() -> usize {
    10
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "CallsRule")]
struct RuleSettings {
    /// The check of the rubric that keeping the rule earns.
    check: String,
    /// The member that the rule holds for, with all that it calls; every member if left out.
    #[serde(rename = "in")]
    within: Option<String>,
    /// Calls as in `sorted()`, imports as in `import heapq`, and constructs as in `while`.
    #[serde(default)]
    ban: Vec<String>,
    /// The same, `private fields`, and ties as in `Square extends Shape`.
    #[serde(default)]
    require: Vec<String>,
}

fn each<T, U>(file: &TomlFile, key: &str, all: &[T], read: impl Fn(&T) -> Result<U, Problem>) -> Result<Vec<U>> {
    let located = |(index, item): (usize, &T)| {
        read(item).map_err(|(keys, problem)| {
            let index = index.to_string();
            let path: Vec<&str> = [TABLE, key, &index].into_iter().chain(keys.iter().map(String::as_str)).collect();
            file.error_at(&path, &problem)
        })
    };
    all.iter().enumerate().map(located).collect()
}

fn listed_check(name: &str, listed: &[&str]) -> Result<Check, Problem> {
    let folded = name.to_lowercase();
    if folded == check::FORMAT.name {
        return Err(problem("check", "the check `format` is for slips in wording. Name another with `check`"));
    }
    if !listed.contains(&folded.as_str()) {
        let hint = text::suggestion(name, listed.iter().copied());
        return Err(problem("check", format!("no category of the rubric has the check `{name}`.{hint}")));
    }
    Ok(Check::defined_by_lab(&folded))
}

impl Settings {
    /// The file or class that the lab is about.
    pub fn home(&self) -> &str {
        self.module.as_deref().or(self.class.as_deref()).unwrap_or("")
    }

    /// `None` in a lab that is not for C or C++.
    pub fn types(&self, file: &TomlFile) -> Result<Option<Types>> {
        let languages: Vec<LanguageName> =
            if file.has("languages") { file.parse_table("languages")? } else { Vec::new() };
        let native = languages.iter().filter(|language| language.0.is_native()).count();
        if native == 0 || native < languages.len() {
            return Ok(None);
        }
        Types::read(&self.types, &self.structs)
            .map(Some)
            .map_err(|(key, problem)| file.error_at(&[TABLE, key], &problem))
    }

    pub fn members(&self, file: &TomlFile, listed: &[&str], types: Option<&Types>) -> Result<Vec<Member>> {
        let refuse = |key: &str, problem: &str| Err(file.error_at(&[TABLE, key], problem));
        let is_stem = |module: &String| !module.is_empty() && !module.contains(['.', '/', '\\']);
        if !self.module.as_ref().map_or_else(|| is_name(self.home()), is_stem) {
            let key = if self.module.is_some() { "module" } else { "class" };
            return refuse(key, "give the name of a `class`, or of a `module`, which is a file without its extension");
        }
        if self.members.is_empty() {
            return refuse("members", "name at least one member");
        }
        if !(1..=LONGEST_SEQUENCE).contains(&self.length) {
            return refuse("length", &format!("`length` must be between 1 and {LONGEST_SEQUENCE}"));
        }
        if let Some((key, problem)) = flaw_in_tolerances(self.tolerance, self.absolute_tolerance) {
            return refuse(key, problem);
        }
        if self.chance && !listed.contains(&CHANCE.name) {
            return refuse(
                "chance",
                &format!("give the check `{CHANCE}` points, or a fixed number would pass for a random one"),
            );
        }
        let mut signatures = each(file, "members", &self.members, |MemberSettings { signature, .. }| {
            types
                .map_or_else(|| Signature::parse(signature), |types| types.parse(signature))
                .map_err(|text| problem("signature", text))
        })?;
        types.inspect(|types| types.find_handles(&mut signatures));
        let (mut classes, kinships) = (Vec::new(), self.kinships());
        for name in signatures.iter().flat_map(|signature| &signature.constructs) {
            // A parent that has no member here, such as `Iterator`, is no object of the lab's.
            let is_named = |parent: &String| {
                let owns = |it: &Signature| it.class.as_ref().or(self.class.as_ref()) == Some(parent);
                signatures.iter().any(owns)
            };
            classes.extend(hierarchy::ancestors(name, &kinships).into_iter().filter(is_named).chain([name.clone()]));
        }
        let scope = Scope { named: &self.values, classes: &classes };
        for (name, form) in &self.values {
            scope.read(form).map_err(|problem| file.error_at(&[TABLE, "values", name], &problem))?;
        }
        let pairs: Vec<_> = self.members.iter().zip(&signatures).collect();
        each(file, "members", &pairs, |(settings, signature)| self.member(settings, signature, &scope, listed, types))
    }

    fn kinships(&self) -> Vec<Kinship> {
        self.rules.iter().flat_map(|rule| &rule.require).filter_map(|text| Kinship::parse(text)).collect()
    }

    fn member(
        &self,
        settings: &MemberSettings,
        signature: &Signature,
        scope: &Scope<'_>,
        listed: &[&str],
        types: Option<&Types>,
    ) -> Result<Member, Problem> {
        let owner = signature.class.as_ref().or(self.class.as_ref()).cloned().unwrap_or_default();
        let (role, class) = match (&signature.constructs, &signature.parameters) {
            (Some(class), _) => (Role::Constructor, class.clone()),
            (_, None) => (Role::Field, owner),
            _ if signature.is_assignment => (Role::Assignment, owner),
            _ if signature.is_static || owner.is_empty() => (Role::Function, owner),
            _ => (Role::Method, owner),
        };
        if matches!(role, Role::Method | Role::Field | Role::Assignment) && !scope.classes.contains(&class) {
            let text = match role {
                Role::Field | Role::Assignment => {
                    "a field needs an object, so list a constructor too. A function needs its `(…)`".into()
                }
                _ => format!("a method needs an object: list a constructor such as `{class}()`, or add `static`"),
            };
            return Err(problem("signature", text));
        }
        let parameters = parameters(settings, signature, scope, types)?;
        let place = |name: &String| parameters.iter().position(|parameter| parameter.name == *name);
        let native = Native {
            handle: signature.handle.clone(),
            result_length: settings.result_length.as_ref().and_then(place),
            borrowed: settings.borrowed.iter().filter_map(place).collect(),
            frees: settings.frees || (types.is_some() && signature.name == DESTRUCTOR),
        };
        if native.frees && (role != Role::Method || !parameters.is_empty()) {
            return Err(problem("frees", "only a function that takes nothing but its object can free it"));
        }
        let is_void = signature.is_assignment || (types.is_some() && native::returns_itself(signature));
        let result = if is_void { "void" } else { &signature.result };
        if settings.getter && !(matches!(role, Role::Method | Role::Field) && parameters.is_empty()) {
            return Err(problem("getter", "a getter is a method with no parameters"));
        }
        let MemberSettings { any_order, fresh, wording, prints, message, .. } = *settings;
        if let Some((key, text)) = flaw_in_tolerances(settings.tolerance, settings.absolute_tolerance) {
            return Err(problem(key, text));
        }
        let relative = settings.tolerance.or(self.tolerance);
        let absolute = settings.absolute_tolerance.or(self.absolute_tolerance).or(relative);
        let compares = (signature.name == "compareTo" && parameters.len() == 1)
            || (signature.name == "compare" && parameters.len() == 2 && role == Role::Method);
        let leeway = Leeway {
            relative: relative.unwrap_or(USUAL_TOLERANCE),
            absolute: absolute.unwrap_or(USUAL_TOLERANCE),
            needs_integers: signature.result == "int",
            is_sign: compares,
            any_order,
        };
        let is_getter = settings.getter || role == Role::Field;
        let made = if role == Role::Constructor { &class } else { result };
        let makes = Some(erased(made))
            .filter(|made| scope.classes.contains(made) && !is_getter && signature.result_call.is_none());
        let keyword = |it: &Declared| if it.is_keyword { it.name.clone() } else { String::new() };
        let passing = Passing {
            keywords: signature.parameters.iter().flatten().map(keyword).collect(),
            result_method: signature.result_call.as_ref().map(|(method, _)| method.clone()),
        };
        Ok(Member {
            signature: settings.signature.clone(),
            ancestors: makes.iter().flat_map(|made| hierarchy::ancestors(made, &self.kinships())).collect(),
            makes,
            passing,
            name: signature.name.clone(),
            result: result.to_owned(),
            native,
            throws: signature.throws.clone(),
            check: listed_check(settings.check.as_ref().unwrap_or(&signature.name), listed)?,
            is_public: signature.is_public,
            skips_failures: self.skip_failures,
            is_generated: settings.generate != Some(false),
            strictness: Strictness { leeway, fits_tolerance: absolute.is_none(), fresh, wording, prints, message },
            role,
            class,
            parameters,
            is_getter,
        })
    }

    pub fn bounds(&self, file: &TomlFile, members: &[Member], listed: &[&str]) -> Result<Vec<Bound>> {
        let numbered = Vec::from_iter(self.members.iter().enumerate());
        let bounds = each(file, "members", &numbered, |&(member, settings)| {
            let Some(order) = settings.growth else {
                return settings
                    .grows_with
                    .as_ref()
                    .map_or(Ok(None), |_| Err(problem("grows_with", "give `growth` too")));
            };
            listed_check(GROWTH.name, listed).map_err(|(_, text)| problem("growth", text))?;
            let input = Input::of(member, settings.grows_with.as_deref(), members);
            Ok(Some(Bound { member, order, input: input.map_err(|text| problem("growth", text))? }))
        })?;
        Ok(bounds.into_iter().flatten().collect())
    }

    pub fn rules(&self, file: &TomlFile, members: &[Member], listed: &[&str]) -> Result<Vec<Rule>> {
        each(file, "rules", &self.rules, |rule| {
            let is_meant = |index: &usize| rule.within.as_ref().is_none_or(|name| members[*index].name == *name);
            let within: Vec<usize> = (0..members.len()).filter(is_meant).collect();
            if let Some(name) = rule.within.as_ref().filter(|_| within.is_empty()) {
                let hint = text::suggestion(name, members.iter().map(|member| member.name.as_str()));
                return Err(problem("in", format!("`members` has no `{name}`.{hint}")));
            }
            let features = |key: &str, all: &[String]| -> Result<Vec<Feature>, Problem> {
                all.iter().map(|text| Feature::parse(text).map_err(|text| problem(key, text))).collect()
            };
            let (banned, required) = (features("ban", &rule.ban)?, features("require", &rule.require)?);
            if banned.contains(&Feature::PrivateFields) {
                return Err(problem("ban", "`private fields` can only be required"));
            }
            if banned.is_empty() && required.is_empty() {
                return Err(problem("check", "a rule needs `ban` or `require`"));
            }
            let check = listed_check(&rule.check, listed)?;
            Ok(Rule { check, name: rule.within.clone(), within, banned, required })
        })
    }
}

fn flaw_in_tolerances(relative: Option<f64>, absolute: Option<f64>) -> Option<(&'static str, &'static str)> {
    if relative.is_some_and(|relative| !(0.0..1.0).contains(&relative)) {
        return Some(("tolerance", "`tolerance` must be at least 0, and below 1"));
    }
    let is_unfit = absolute.is_some_and(|absolute| !(0.0..f64::INFINITY).contains(&absolute));
    is_unfit.then_some(("absolute_tolerance", "`absolute_tolerance` must be at least 0"))
}
