//! The two methods that the `stones` handout asks for.

use super::{check, code};
use crate::base::text;
use crate::model::finding::{Cause, Finding};
use crate::model::outline::ClassOutline;
use crate::model::verdict::Verdict;

/// Whether some class has a boolean method of this name, whose results can be watched.
pub fn can_watch(method: &str, classes: &[ClassOutline]) -> bool {
    classes.iter().flat_map(|class| &class.methods).any(|member| member.name == method && member.type_name == "boolean")
}

pub fn judge(method: &str, classes: &[ClassOutline], verdict: &mut Verdict) {
    let rule =
        format!("The program has `static boolean {method}()`, which plays one game, and a `main` that calls it.");
    let members = || classes.iter().flat_map(|class| class.methods.iter().map(move |member| (class, member)));
    let found = members()
        .filter(|(_, member)| member.name == method)
        .max_by_key(|(_, member)| (member.type_name == "boolean" && member.parameters.is_empty(), member.is_static));
    let never_returned =
        verdict.credits.contains_key(&check::WINNER) && !verdict.credits.contains_key(&check::RETURN_VALUE);
    let never_returned = never_returned && verdict.share(check::PLAY_AGAIN) > Some(0.0);
    let called = classes.iter().any(|class| class.mentions.iter().any(|name| name == method));
    let (share, problem) = match found {
        _ if !classes.iter().any(|class| class.is_main) => {
            (0.0, "There is no `static void main(String[] args)` to run.".to_owned())
        }
        None => {
            let near = text::closest(method, members().map(|(_, member)| member.name.as_str()));
            (
                0.0,
                format!(
                    "There is no method {method}().{}",
                    near.map_or_else(String::new, |near| format!(" Is `{near}` meant to be it?"))
                ),
            )
        }
        Some(_) if !called => (0.0, format!("main never calls {method}().")),
        Some((_, member)) if member.type_name != "boolean" => (0.5, format!("{method} must return a boolean.")),
        Some((_, member)) if !member.parameters.is_empty() => (0.5, format!("{method} must take no parameters.")),
        Some((_, member)) if !member.is_static => (0.5, format!("{method}() must be static.")),
        Some(_) if never_returned => (0.0, format!("Games are played to their end, but {method}() never returns.")),
        Some(_) => return verdict.pass(check::METHODS),
    };
    // A game that never starts, or starts outside the method, follows from this fault.
    let no_game = !verdict.credits.contains_key(&check::LEGAL_MOVES);
    let follows =
        |cause: &Cause| share == 0.0 && (cause.code == code::STRUCTURE || no_game && cause.code == code::GAME_END);
    verdict.blame(follows, &code::STRUCTURE.into());
    verdict.earn(check::METHODS, share, code::STRUCTURE);
    verdict.block(&[check::RETURN_VALUE], code::STRUCTURE);
    let mut finding = Finding::fault(code::STRUCTURE, problem).with_rule(rule);
    finding.file = found.map(|(class, _)| class.file.clone());
    verdict.findings.push(finding);
}
