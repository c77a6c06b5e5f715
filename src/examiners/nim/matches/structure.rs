//! The two fields and five methods that the `matches` handout names.

use super::caller::GameClass;
use super::conventions::PILES;
use super::settings::Method;
use super::{check, code, methods};
use crate::base::text;
use crate::model::check::Check;
use crate::model::finding::Finding;
use crate::model::outline::{self, ClassOutline, MemberOutline, Visibility};

pub struct Structure {
    /// `None` if no state can be set.
    pub target: Option<GameClass>,
    pub callable: Vec<Method>,
    pub has_main: bool,
    /// The host can report its state during a game.
    pub can_be_watched: bool,
    pub share: f64,
    /// The checks that need a member which is missing.
    pub blocked: Vec<Check>,
    pub findings: Vec<Finding>,
}

fn wanted(method: Method) -> (&'static str, &'static str, Visibility) {
    match method {
        Method::PopulateEmptyBoard => ("void populateEmptyBoard(int, int)", "void", Visibility::Protected),
        Method::IsValidMove => ("boolean isValidMove(int, int)", "boolean", Visibility::Public),
        Method::MakeMove => ("void makeMove(int, int)", "void", Visibility::Public),
        Method::IsGameOver => ("boolean isGameOver()", "boolean", Visibility::Public),
        Method::ToString => ("String toString()", "java.lang.String", Visibility::Public),
    }
}

impl Structure {
    pub fn of(name: &str, classes: &[ClassOutline], needs_main: bool) -> Self {
        let likeness = |class: &&ClassOutline| {
            let methods = Method::ALL
                .iter()
                .filter(|method| class.methods.iter().any(|member| member.name == method.name()))
                .count();
            (
                outline::simple_name(&class.name) == name && methods > 0,
                methods,
                outline::simple_name(&class.name) == name,
            )
        };
        let class = classes.iter().max_by_key(likeness);
        let parent = |class: &&ClassOutline| classes.iter().find(|other| other.name == class.parent);
        let family: Vec<&ClassOutline> = std::iter::successors(class, parent).take(classes.len()).collect();
        let fields: Vec<&MemberOutline> = family.iter().flat_map(|class| &class.fields).collect();
        let methods: Vec<&MemberOutline> = family.iter().flat_map(|class| &class.methods).collect();
        let (mut problems, mut findings) = (Vec::new(), Vec::new());

        // A field of another name or type is still set, so that the methods can be graded.
        let mut field = |name: &str, declaration: &str, types: &[&str]| {
            let usable = |field: &&&MemberOutline| {
                types.contains(&field.type_name.as_str()) && !(field.is_static && field.is_final)
            };
            let named = fields.iter().find(|field| field.name == name);
            if !named.is_some_and(|field| field.type_name == types[0] && !field.is_static) {
                let instead = named.map(|field| {
                    let modifier = if field.is_static { "static " } else { "" };
                    format!(" (its `{name}` is declared `{modifier}{}`)", outline::simple_name(&field.type_name))
                });
                problems.push(format!("the instance variable `{declaration}`{}", instead.unwrap_or_default()));
            }
            let like = |field: &&&MemberOutline| {
                field.type_name == "int[]" || [name, "turn"].iter().any(|word| field.name.to_lowercase().contains(word))
            };
            named.filter(usable).or_else(|| fields.iter().filter(usable).find(like)).map(|field| field.name.clone())
        };
        let (piles, player) = (
            field(
                "piles",
                "int[] piles",
                &["int[]", "long[]", "java.lang.Integer[]", "java.util.List", "java.util.ArrayList"],
            ),
            field("player", "int player", &["int", "boolean", "long", "short", "byte", "java.lang.Integer"]),
        );

        let mut callable = Vec::new();
        for method in Method::ALL {
            let (declaration, result, visibility) = wanted(method);
            let parameters = vec!["int"; method.arity()];
            let found = methods.iter().find(|member| member.name == method.name() && member.parameters == parameters);
            callable.extend(found.filter(|member| member.type_name == result || result == "void").map(|_| method));
            match found.filter(|member| member.type_name == result && !member.is_static) {
                None => problems.push(format!("the instance method `{declaration}`")),
                Some(member) if member.visibility != visibility => {
                    let wanted = format!("{visibility:?}").to_lowercase();
                    findings
                        .push(Finding::note(code::STRUCTURE, format!("The handout makes {} {wanted}.", method.name())));
                }
                Some(_) => {}
            }
        }
        let has_main = classes.iter().any(|class| class.is_main);
        if needs_main && !has_main {
            problems.push("a `main` in any class".to_owned());
        }
        if !problems.is_empty() {
            let mut finding =
                Finding::fault(code::STRUCTURE, format!("The submission lacks {}.", text::list(&problems)));
            finding.file = class.map(|class| class.file.clone());
            findings.push(finding.with_hint(code::STRUCTURE.advice()));
        }
        if let Some(own) = class.map(|class| outline::simple_name(&class.name)).filter(|own| *own != name) {
            findings.push(Finding::note(code::STRUCTURE, format!("The handout calls the class {name}, not {own}.")));
        }
        let can_be_watched =
            piles.as_deref() == Some(PILES) && fields.iter().any(|field| field.name == PILES && !field.is_static);
        let target = class.zip(piles).map(|(class, piles)| GameClass::new(class, &fields, piles, player));
        let members = 2 + Method::ALL.len() + usize::from(needs_main);
        let uncalled = Method::ALL.into_iter().filter(|method| target.is_none() || !callable.contains(method));
        let mut blocked: Vec<Check> = uncalled.map(|method| methods::check_of(method).0).collect();
        blocked.extend(check::PROCEDURE.iter().filter(|_| !has_main));
        Self {
            target,
            callable,
            has_main,
            can_be_watched,
            blocked,
            share: 1.0 - problems.len() as f64 / members as f64,
            findings,
        }
    }
}
