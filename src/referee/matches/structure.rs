//! The two fields and five methods that the `matches` handout names.

use crate::code::Code;
use crate::finding::Finding;
use crate::lab::matches::Method;
use crate::outline::{self, ClassOutline, Member, Visibility};
use crate::program::Target;
use crate::text;

pub struct Structure {
    /// `None` if no state can be set.
    pub target: Option<Target>,
    pub callable: Vec<Method>,
    pub has_main: bool,
    pub share: f64,
    pub findings: Vec<Finding>,
}

fn wanted(method: Method) -> (&'static str, &'static str, Visibility) {
    match method {
        Method::PopulateEmptyBoard => ("void populateEmptyBoard(int, int)", "(II)V", Visibility::Protected),
        Method::IsValidMove => ("boolean isValidMove(int, int)", "(II)Z", Visibility::Public),
        Method::MakeMove => ("void makeMove(int, int)", "(II)V", Visibility::Public),
        Method::IsGameOver => ("boolean isGameOver()", "()Z", Visibility::Public),
        Method::ToString => ("String toString()", "()Ljava/lang/String;", Visibility::Public),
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
        let fields: Vec<&Member> = family.iter().flat_map(|class| &class.fields).collect();
        let methods: Vec<&Member> = family.iter().flat_map(|class| &class.methods).collect();
        let (mut problems, mut findings) = (Vec::new(), Vec::new());

        // A misnamed field is still set, so that the methods can be graded.
        let mut field = |name: &str, declaration: &str, descriptors: &[&str]| {
            let usable = |field: &&&Member| {
                descriptors.contains(&field.descriptor.as_str()) && !(field.is_static && field.is_final)
            };
            let named = fields.iter().find(|field| field.name == name);
            if !named.is_some_and(|field| field.descriptor == descriptors[0] && !field.is_static) {
                problems.push(format!("the instance variable `{declaration}`"));
            }
            let like = |field: &&&Member| {
                descriptors.len() == 1 || ["player", "turn"].iter().any(|word| field.name.to_lowercase().contains(word))
            };
            named.filter(usable).or_else(|| fields.iter().filter(usable).find(like)).map(|field| field.name.clone())
        };
        let (piles, player) =
            (field("piles", "int[] piles", &["[I"]), field("player", "int player", &["I", "Z", "Ljava/lang/Integer;"]));

        let mut callable = Vec::new();
        for method in Method::ALL {
            let (declaration, descriptor, visibility) = wanted(method);
            let parameters = &descriptor[..=descriptor.find(')').unwrap_or(0)];
            let found =
                methods.iter().find(|member| member.name == method.name() && member.descriptor.starts_with(parameters));
            callable.extend(
                found.filter(|member| member.descriptor == descriptor || descriptor.ends_with('V')).map(|_| method),
            );
            match found.filter(|member| member.descriptor == descriptor && !member.is_static) {
                None => problems.push(format!("the instance method `{declaration}`")),
                Some(member) if member.visibility != visibility => {
                    let wanted = format!("{visibility:?}").to_lowercase();
                    findings
                        .push(Finding::note(Code::Structure, format!("The handout makes {} {wanted}.", method.name())));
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
                Finding::fault(Code::Structure, format!("The submission lacks {}.", text::list(&problems)));
            finding.file = class.map(|class| class.file.clone());
            findings.push(finding.with_hint(Code::Structure.advice()));
        }
        if let Some(own) = class.map(|class| outline::simple_name(&class.name)).filter(|own| *own != name) {
            findings.push(Finding::note(Code::Structure, format!("The handout calls the class {name}, not {own}.")));
        }
        let target =
            class.zip(piles).map(|(class, piles)| Target { class: class.name.clone(), piles, player, construct: true });
        let members = 2 + Method::ALL.len() + usize::from(needs_main);
        Self { target, callable, has_main, share: 1.0 - problems.len() as f64 / members as f64, findings }
    }
}
