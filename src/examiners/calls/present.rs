//! Turns a failing sequence into a finding, with lines of code that the student can paste.

use std::collections::BTreeMap;

use super::binding::Binding;
use super::code;
use super::compare::{self, Aspect, Difference};
use super::member::{Afterwards, Member, Parameter, Role};
use super::mistake;
use super::recording::{AnsweredCall, CallEnd};
use super::script::{self, Step};
use crate::base::text;
use crate::judge::Replay;
use crate::judge::text::diff;
use crate::judge::text::exchange::Exchange;
use crate::judge::trials::stops;
use crate::model::finding::Finding;
use crate::model::input::Input;
use crate::model::library::{Observation, Shared};
use crate::model::notation::{Statement, variable};
use crate::model::outline::simple_name;
use crate::model::source::Place;
use crate::model::subject::Stop;
use crate::model::value::Value;

const LONGEST_QUOTE: usize = 120;
/// Names a function that a call returns.
const FUNCTION: &str = "f";

/// Calls whose last one shows a difference.
pub struct Example {
    pub calls: Vec<AnsweredCall>,
    pub seen: Observation,
    pub difference: Difference,
    pub seed: u64,
}

pub struct Presenter<'a> {
    pub members: &'a [Member],
    pub binding: &'a Binding,
}

impl Presenter<'_> {
    pub fn finding(&self, example: &Example, culprit: usize) -> Finding {
        let Example { calls, seen, difference, seed } = example;
        let (last, before) = (&calls[calls.len() - 1], &calls[..calls.len() - 1]);
        let quote = |AnsweredCall { step, .. }: &AnsweredCall| {
            let call = self.call(step, |index| self.shown(&step.args[index]));
            let told = match &self.result_calls(step, FUNCTION)[..] {
                [] => call,
                [_] => self.result_calls(step, &call).concat(),
                several => format!("{FUNCTION} = {call}; {}", several.join("; ")),
            };
            text::shorten(&told, LONGEST_QUOTE)
        };
        let cause = before.iter().rfind(|call| call.step.member == culprit && culprit != last.step.member);
        let opening = cause.map(|call| format!("After `{}`, ", quote(call))).unwrap_or_default();
        let (did, mut should) = self.contrast(last, example);
        if last.expected.is_by_chance {
            should += ", or whatever else its random numbers allow";
        }
        let mut finding = Finding::fault(difference.code, format!("{opening}`{}` {did}, but {should}.", quote(last)));
        finding = finding.at(self.override_of(culprit, calls).or_else(|| self.binding.links[culprit].place.clone()));
        finding.member = Some(self.members[culprit].name.clone());
        finding.details = self.code(before, last, difference.aspect, &should);
        let stopped = seen.outcome.as_ref().err().and_then(stops::explain);
        if let Some(stopped) = stopped.filter(|_| difference.aspect == Aspect::Outcome) {
            finding.hint = stopped.hint;
            if stopped.line.is_some() {
                (finding.file, finding.line) = (stopped.file, stopped.line);
            }
        }
        if let (Aspect::Outcome, CallEnd::Returns(wanted), None) =
            (difference.aspect, &last.expected.outcome, &finding.hint)
        {
            finding.hint = mistake::named(wanted, seen, self.binding.notation).map(str::to_owned);
        }
        let texts = compare::texts(&self.members[last.step.member], &last.expected, seen);
        if let Some((_, expected, actual)) = texts.last()
            && difference.aspect == Aspect::Printed
        {
            finding.diff = diff::leading_to(&[Exchange::of_texts(expected, actual)], 0);
        }
        if difference.code == code::UNREADABLE {
            finding.message += " Does that say the same?";
        }
        if difference.code == code::FORMAT {
            finding =
                finding.with_rule("Text is worded as in the handout, with its letter case, punctuation and spacing.");
        }
        if let Err(Stop::Crashed(crash)) = &example.seen.outcome {
            finding.crash = Some(Box::new(crash.clone()));
        }
        let steps: Vec<Step> = calls.iter().map(|call| call.step.clone()).collect();
        let lines = script::spell(&steps, self.members).into_iter().map(Input::parse).collect::<Result<_, _>>();
        finding.replay = lines.ok().map(|lines| Replay { seed: *seed, lines, setup: String::new() }.to_string());
        finding
    }

    /// Where the class of the object has the method that was called through its parent.
    fn override_of(&self, member: usize, calls: &[AnsweredCall]) -> Option<Place> {
        let at = calls.iter().rposition(|call| call.step.member == member)?;
        let maker = calls[..at].iter().rfind(|call| call.step.keep.is_some() && call.step.keep == calls[at].step.on)?;
        let (maker, member) = (&self.members[maker.step.member], &self.members[member]);
        let class = self.binding.class(maker.makes.as_ref().filter(|made| **made != member.class)?)?;
        let declared = |owner: &String| {
            self.binding.routines.iter().find(|it| it.name == member.name && it.owner == simple_name(owner))
        };
        [&class.name].into_iter().chain(&class.ancestors).find_map(declared).map(|routine| routine.place.clone())
    }

    /// What the call did, and what it should have done.
    fn contrast(
        &self,
        AnsweredCall { step, expected }: &AnsweredCall,
        Example { seen, difference, .. }: &Example,
    ) -> (String, String) {
        let member = &self.members[step.member];
        let quoted = |text: &str| Value::Text(text.to_owned());
        match (difference.aspect, &expected.outcome, &seen.outcome) {
            (Aspect::Identity, ..) if seen.shared == Some(Shared::PartOfArgument) => (
                "returns a copy that shares its inner parts with the argument".to_owned(),
                "should copy those too".to_owned(),
            ),
            (Aspect::Identity, ..) => {
                let whose = match seen.shared {
                    Some(Shared::Argument) => "that it was given",
                    _ => "that an earlier call returned",
                };
                (format!("returns the very object {whose}"), "should return a new one".to_owned())
            }
            (Aspect::Printed, ..) => {
                let (got, wanted) = self.apart(&quoted(&seen.printed), &quoted(&expected.printed));
                (format!("prints {got}"), format!("should print {wanted}"))
            }
            (Aspect::Argument(index), ..) => {
                let parameter = &member.parameters[index];
                let is_kept = parameter.afterwards == Afterwards::Unchanged;
                let wanted = if is_kept { &step.args[index] } else { &expected.arguments[index] };
                let (got, wanted) = self.apart(&seen.arguments[index], wanted);
                (format!("leaves `{}` as {got}", parameter.name), format!("should leave it as {wanted}"))
            }
            (Aspect::Message, CallEnd::Throws { message, .. }, Err(Stop::Crashed(crash))) => {
                let (got, wanted) = self.apart(&quoted(&crash.message), &quoted(message));
                (format!("throws with the message {got}"), format!("should say {wanted}"))
            }
            (_, CallEnd::Returns(wanted), Ok(got)) => {
                let (got, wanted) = self.apart(got, wanted);
                (format!("returns {got}"), format!("should return {wanted}"))
            }
            (_, wanted, _) => {
                let should = match wanted {
                    CallEnd::Throws { class, .. } => format!("should throw {class}"),
                    CallEnd::Returns(_) if member.makes.is_some() => "should make an object".to_owned(),
                    CallEnd::Returns(Value::Null) => "should return normally".to_owned(),
                    CallEnd::Returns(value) => format!("should return {}", self.shown(value)),
                };
                (self.deed(member, seen), should)
            }
        }
    }

    fn deed(&self, member: &Member, seen: &Observation) -> String {
        match &seen.outcome {
            Ok(_) if member.returns_nothing() || member.makes.is_some() => "throws nothing".to_owned(),
            Ok(value) => format!("returns {}", self.shown(value)),
            Err(Stop::Waiting) => "reads from the keyboard".to_owned(),
            Err(Stop::Exited) => "ends the whole program".to_owned(),
            Err(Stop::Crashed(crash)) if crash.kind.starts_with("SIG") => {
                format!("crashes with {} ({})", crash.kind, crash.message)
            }
            Err(Stop::Crashed(crash)) => match crash.message.trim().lines().next() {
                Some(message) => format!("throws {} ({})", crash.short_kind(), text::shorten(message, LONGEST_QUOTE)),
                None => format!("throws {}", crash.short_kind()),
            },
            Err(stop) => match stops::explain(stop).map(|finding| finding.code) {
                Some(code) if code == code::TIMEOUT => "never returns".to_owned(),
                Some(code) if code == code::OUTPUT_LIMIT => "keeps printing".to_owned(),
                _ => "goes over a limit of the lab".to_owned(),
            },
        }
    }

    fn shown(&self, value: &Value) -> String {
        text::shorten(&self.binding.notation.shown(value), LONGEST_QUOTE)
    }

    /// Long values are both shown from just before their first difference.
    fn apart(&self, a: &Value, b: &Value) -> (String, String) {
        let [a, b] = [a, b].map(|value| self.binding.notation.shown(value));
        let alike = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
        let from = if alike > LONGEST_QUOTE * 3 / 4 { alike - LONGEST_QUOTE / 4 } else { 0 };
        let part = |whole: String| {
            let part = text::shorten(&whole.chars().skip(from).collect::<String>(), LONGEST_QUOTE);
            if from > 0 { format!("…{part}") } else { part }
        };
        (part(a), part(b))
    }

    fn argument(&self, step: &Step, index: usize) -> (&str, String) {
        let callee = self.binding.links[step.member].callee.as_ref();
        let own = callee.and_then(|callee| callee.parameters.get(index)).map_or("", String::as_str);
        let declared = &self.members[step.member].parameters[index].type_name;
        let type_name = if declared.is_empty() { own } else { declared };
        (type_name, self.binding.notation.literal(&step.args[index], type_name))
    }

    /// The argument at `named` is given by its parameter's name.
    fn expression(&self, step: &Step, named: Option<usize>) -> String {
        self.call(step, |index| match named {
            Some(named) if named == index => self.members[step.member].parameters[index].name.clone(),
            _ => self.argument(step, index).1,
        })
    }

    /// In the student's own spelling, so that it compiles.
    fn call(&self, step: &Step, argument: impl Fn(usize) -> String) -> String {
        let member = &self.members[step.member];
        let callee = self.binding.links[step.member].callee.as_ref();
        let (class, name) = callee.map_or((&*member.class, &member.name), |it| (simple_name(&it.class), &it.name));
        let passed = |index: usize| match member.keyword(index) {
            Some(keyword) => format!("{keyword}={}", argument(index)),
            None => argument(index),
        };
        let arguments: Vec<String> = (0..step.arguments(member).0.len()).map(passed).collect();
        let args = arguments.join(", ");
        let owner = step.on.map_or_else(|| class.to_owned(), variable);
        match member.role {
            Role::Constructor => self.binding.notation.construction(if class.is_empty() { name } else { class }, &args),
            _ if member.native.handle.is_some() => format!("{name}({})", [vec![owner], arguments].concat().join(", ")),
            _ if member.native.frees => format!("{owner}.~{}()", member.class),
            Role::Field => format!("{owner}.{name}"),
            Role::Assignment => format!("{owner}.{name} = {args}"),
            _ if owner.is_empty() => format!("{name}({args})"),
            _ => self.binding.notation.method_call(&owner, name, &arguments),
        }
    }

    /// The calls of the function that a step returns, which is written as `function`.
    fn result_calls(&self, step: &Step, function: &str) -> Vec<String> {
        let (member, notation) = (&self.members[step.member], self.binding.notation);
        let Some((method, taken)) = member.passing.result_method.as_ref().zip(member.parameters.last()) else {
            return Vec::new();
        };
        let call = |values: Vec<&Value>| {
            let typed = values.into_iter().zip(taken.type_name.split(';'));
            notation.method_call(function, method, &Vec::from_iter(typed.map(|(it, name)| notation.literal(it, name))))
        };
        step.arguments(member).1.into_iter().map(call).collect()
    }

    fn variable_for(&self, step: &Step, at: usize, number: usize) -> Option<(String, String)> {
        let Parameter { name, type_name, .. } = &self.members[step.member].parameters[at];
        // An object of the sequence may have that name, or an earlier call.
        let name = if number > 1 || name.len() == 1 { format!("{name}{number}") } else { name.clone() };
        self.binding.notation.variable_for(&step.args[at], type_name, &name)
    }

    /// C++ calls a destructor by itself.
    fn doing(&self, step: &Step, call: &str) -> Vec<String> {
        let (member, notation) = (&self.members[step.member], self.binding.notation);
        match step.on.filter(|_| member.native.frees && member.native.handle.is_none()) {
            Some(slot) => notation.write(Statement::Comment(&format!("`{}` is destroyed", variable(slot)))),
            None => notation.write(Statement::Do(call)),
        }
    }

    /// The lines that lead up to a step's last call, and that call. `number` keeps its variable apart from others.
    fn unfolded(&self, step: &Step, number: usize) -> (Vec<String>, String) {
        let (call, name) = (self.expression(step, None), &format!("{FUNCTION}{number}"));
        let variables: Vec<Option<(String, String)>> =
            (0..step.args.len()).map(|at| self.variable_for(step, at, number)).collect();
        if variables.iter().any(Option::is_some) {
            let passed = |at: usize| {
                variables[at].as_ref().map_or_else(|| self.argument(step, at).1, |(_, passed)| passed.clone())
            };
            return (variables.iter().flatten().map(|(line, _)| line.clone()).collect(), self.call(step, passed));
        }
        let write = |statement: Statement<'_>| self.binding.notation.write(statement);
        match &self.result_calls(step, name)[..] {
            [] => (Vec::new(), call),
            [_] => (Vec::new(), self.result_calls(step, &call).concat()),
            [earlier @ .., last] => {
                let mut lines = write(Statement::Assign { type_name: Some("var"), name, value: &call });
                lines.extend(earlier.iter().flat_map(|call| write(Statement::Do(call))));
                (lines, last.clone())
            }
        }
    }

    fn code(&self, before: &[AnsweredCall], last: &AnsweredCall, aspect: Aspect, should: &str) -> Vec<String> {
        let write = |statement: Statement<'_>| self.binding.notation.write(statement);
        let (mut declared, mut functions) = (BTreeMap::new(), 1);
        let mut statement = |AnsweredCall { step, expected }: &AnsweredCall| {
            let (mut lines, ref call) = self.unfolded(step, functions);
            functions += usize::from(!lines.is_empty());
            lines.extend(match (&expected.outcome, step.keep.zip(self.members[step.member].makes.as_deref())) {
                (CallEnd::Throws { class, .. }, _) => write(Statement::Attempt { call, exception: class }),
                (_, Some((slot, class))) => {
                    let own =
                        self.binding.links[step.member].callee.as_ref().filter(|_| self.binding.classes.is_empty());
                    let class = own.map_or(class, |callee| &callee.result);
                    let type_name = declared.insert(slot, class).is_none().then_some(class);
                    write(Statement::Assign { type_name, name: &variable(slot), value: call })
                }
                _ => self.doing(step, call),
            });
            // What a program may do next follows from what it has done.
            let told =
                expected.value().filter(|value| expected.is_by_chance && step.keep.is_none() && **value != Value::Null);
            if let Some((value, line)) = told.zip(lines.last_mut()) {
                *line += &format!("  {}", write(Statement::Comment(&format!("gave {}", self.shown(value)))).concat());
            }
            lines
        };
        let mut lines = Vec::new();
        let steps: Vec<&Step> = before.iter().map(|call| &call.step).collect();
        let mut at = 0;
        let one_by_one = || Vec::from_iter(steps.chunks(1).map(|step| (step, 1)));
        for (stretch, turns) in if last.expected.is_by_chance { one_by_one() } else { script::loops(&steps) } {
            let body: Vec<String> = before[at..at + stretch.len()].iter().flat_map(&mut statement).collect();
            lines.extend(if turns == 1 { body } else { write(Statement::Repeat { turns, body: &body }) });
            at += stretch.len() * turns;
        }
        let (step, member) = (&last.step, &self.members[last.step.member]);
        let result = self.binding.links[step.member].callee.as_ref().map_or("", |callee| &callee.result);
        let (leading, ref call) = self.unfolded(step, functions);
        lines.extend(leading);
        match aspect {
            Aspect::Argument(index) if self.variable_for(step, index, functions).is_none() => {
                let ((type_name, value), name) = (self.argument(step, index), &member.parameters[index].name);
                lines.extend(write(Statement::Assign { type_name: Some(type_name), name, value: &value }));
                lines.extend(write(Statement::Do(&self.expression(step, Some(index)))));
                lines.extend(write(Statement::Print { value: name, type_name }));
            }
            _ if matches!(aspect, Aspect::Printed | Aspect::Argument(_))
                || result == "void"
                || matches!(member.role, Role::Constructor | Role::Assignment) =>
            {
                lines.extend(self.doing(step, call));
            }
            _ => lines.extend(write(Statement::Print { value: call, type_name: result })),
        }
        let remark = write(Statement::Comment(should)).concat();
        lines.last_mut().into_iter().for_each(|line| *line += &format!("  {remark}"));
        lines
    }
}
