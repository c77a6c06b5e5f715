//! The tables of a drafted lab of calls, and what it tells its instructor.

use std::collections::{BTreeMap, BTreeSet};

use super::CallsDraft;
use super::entry::Entry;
use super::kind::Kind;
use super::members::{Member, Role};
use crate::base::text;
use crate::draft::home_of;
use crate::draft::toml_text::{self, Category, list, quoted};

pub const LEAVES_OUT: &str =
    "# A call on which the reference fails, without its signature saying so, is never made.\nskip_failures = true\n";

impl CallsDraft<'_> {
    /// The class that signatures need not name.
    fn only_class(&self) -> Option<&str> {
        let first = &self.members().next()?.class;
        let is_only = self.members().all(|member| member.class == *first);
        let entry = self.members().find(|member| member.class == home_of(self.program)).map_or(first, |it| &it.class);
        match self.program.language.has_classes() {
            true => Some(entry),
            false => Some(first.as_str()).filter(|class| is_only && !class.is_empty()),
        }
    }

    fn signature(&self, member: &Member) -> String {
        member.signature(!self.program.language.has_classes(), Some(member.class.as_str()) != self.only_class())
    }

    pub fn tables(&self) -> String {
        let mut text = "[calls]\n".to_owned();
        text.extend(
            (!self.program.language.has_classes()).then(|| format!("module = {}\n", quoted(home_of(self.program)))),
        );
        text.extend(self.only_class().map(|class| format!("class = {}\n", quoted(class))));
        text.extend(self.has_chance.then_some("chance = true\n"));
        text += LEAVES_OUT;

        let mut shared = BTreeMap::new();
        let members = Vec::from_iter(self.entries.iter().map(|entry| self.member_text(entry, &mut shared)));
        let about =
            "A getter only tells the state. Add `unchanged = [\"items\"]` where an argument must stay as it is.";
        text += &toml_text::rows(about, "members", members.into_iter());
        text.extend(
            (!self.ties.is_empty())
                .then(|| format!("rules = [{{ check = \"design\", require = {} }}]\n", list(&self.ties))),
        );
        text += "\n# Widen these to all that your handout covers.\n[calls.values]\n";
        text.extend(shared.iter().map(|(name, form)| format!("{name} = {form}\n")));

        let mut checks = Vec::<(String, usize)>::new();
        for member in self.members() {
            let is_slight = member.role != Role::Function && (member.role != Role::Method || member.is_getter());
            if checks.iter().all(|(name, _)| !name.eq_ignore_ascii_case(&member.check())) {
                checks.push((member.check(), if is_slight { 1 } else { 3 }));
            }
        }
        let is_worded = self.entries.iter().any(|entry| entry.member.is_wording() || entry.prints());
        let others = [(!self.ties.is_empty(), "design"), (self.has_chance, "chance"), (is_worded, "format")];
        let others = others.into_iter().filter(|(applies, _)| *applies).map(|(_, check)| Category::of_one(check, 5));
        text + &toml_text::rubric(&Category::filling("members", checks, others.collect()))
    }

    /// Adds the values of those parameters whose names are new to `shared`.
    fn member_text(&self, entry: &Entry, shared: &mut BTreeMap<String, String>) -> String {
        let Entry { member, spans, behaviour } = entry;
        let mut own = Vec::new();
        for (parameter, span) in
            member.parameters.iter().chain(member.result_call.iter().flat_map(|it| &it.1)).zip(spans)
        {
            let (name, form) =
                (parameter.name.to_lowercase(), parameter.kind.as_ref().unwrap_or(&Kind::Whole).form(span));
            if *shared.entry(name.clone()).or_insert_with(|| form.clone()) != form {
                own.push(format!("{name} = {form}"));
            }
        }
        let keys = [
            Some(format!("signature = {}", quoted(&self.signature(member)))),
            (member.check() != member.name).then(|| format!("check = {}", quoted(&member.check()))),
            member.is_getter().then(|| "getter = true".to_owned()),
            member.is_wording().then(|| "wording = true".to_owned()),
            entry.prints().then(|| "prints = true".to_owned()),
            (!behaviour.changed.is_empty() && !behaviour.gives_collection)
                .then(|| format!("changes = {}", list(&behaviour.changed))),
            (!own.is_empty()).then(|| format!("values = {{ {} }}", own.join(", "))),
        ];
        format!("{{ {} }}", Vec::from_iter(keys.into_iter().flatten()).join(", "))
    }

    pub fn describe(&self) -> Vec<String> {
        let line = |member: &Member| {
            self.signature(member).replace("public ", "") + if member.is_getter() { ", as a getter" } else { "" }
        };
        self.members().map(line).collect()
    }

    pub fn guesses(&self) -> Vec<String> {
        let parameters = || self.members().flat_map(|member| &member.parameters);
        let untyped =
            BTreeSet::from_iter(parameters().filter(|it| it.type_name.is_empty()).map(|it| format!("`{}`", it.name)));
        let has_collections = parameters().any(|it| it.kind.as_ref().is_some_and(Kind::is_collection));
        let guesses = [
            Some("The values in [calls.values] go only as far as the solution's own limits and branches.".to_owned()),
            (!untyped.is_empty()).then(|| format!("What {} may hold was found by trying.", text::list(&untyped))),
            has_collections
                .then(|| "Collections may be empty, and a member may change one that it is given.".to_owned()),
            (!self.helpers.is_empty()).then(|| {
                format!("Students need not write {}, which the other functions call.", text::list(&self.helpers))
            }),
            Some("Every member listed above is required. Delete any that is only a helper of yours.".to_owned()),
            (!self.left_out.is_empty())
                .then(|| format!("No call could be made of {}, so that is not graded.", text::list(&self.left_out))),
        ];
        guesses.into_iter().flatten().collect()
    }
}
