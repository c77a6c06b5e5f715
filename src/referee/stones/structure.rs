//! The two methods that the `stones` handout asks for.

use crate::code::Code;
use crate::finding::Finding;
use crate::lab::check;
use crate::outline::ClassOutline;
use crate::referee::Verdict;
use crate::text;

/// Whether some class has a boolean method of this name, whose results can be watched.
pub fn can_watch(method: &str, classes: &[ClassOutline]) -> bool {
    classes
        .iter()
        .flat_map(|class| &class.methods)
        .any(|member| member.name == method && member.descriptor.ends_with(")Z"))
}

pub fn judge(method: &str, classes: &[ClassOutline], verdict: &mut Verdict) {
    let rule =
        format!("The program has `static boolean {method}()`, which plays one game, and a `main` that calls it.");
    let members = || classes.iter().flat_map(|class| class.methods.iter().map(move |member| (class, member)));
    let found = members()
        .filter(|(_, member)| member.name == method)
        .max_by_key(|(_, member)| (member.descriptor == "()Z", member.is_static));
    let never_returned =
        verdict.credits.contains_key(check::WINNER) && !verdict.credits.contains_key(check::RETURN_VALUE);
    let never_returned =
        never_returned && verdict.credits.get(check::PLAY_AGAIN).is_some_and(|credit| credit.share > 0.0);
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
        Some((_, member)) if !member.descriptor.ends_with(")Z") => (0.5, format!("{method} must return a boolean.")),
        Some((_, member)) if member.descriptor != "()Z" => (0.5, format!("{method} must take no parameters.")),
        Some((_, member)) if !member.is_static => (0.5, format!("{method}() must be static.")),
        Some(_) if never_returned => (0.0, format!("Games are played to their end, but {method}() never returns.")),
        Some(_) => return verdict.earn(check::METHODS, 1.0),
    };
    verdict.earn(check::METHODS, share);
    // A game that never starts, or starts outside the method, follows from this fault.
    let no_game = !verdict.credits.contains_key(check::LEGAL_MOVES) && share == 0.0;
    verdict.findings.retain(|finding| {
        !(share == 0.0 && finding.code == Code::Structure || no_game && finding.code == Code::GameEnd)
    });
    let mut finding = Finding::fault(Code::Structure, problem).with_rule(rule);
    finding.file = found.map(|(class, _)| class.file.clone());
    verdict.findings.push(finding);
}
