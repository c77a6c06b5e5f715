//! Writes the source that calls a library for the harness. Each member has one line, so that a compile error names it.

use super::types::{Shape, qualified, shape};
use crate::model::interface::{self, DESTRUCTOR, Form, Interface, PRINTING, Prototype};
use crate::model::library::Fit;

/// What the compiler calls the file of those lines. Member 0 is on line 1.
pub const MEMBERS_FILE: &str = "nimgrade-member";
/// The warnings by which C tells that a function has other types.
const MISFITS_IN_C: [&str; 3] = ["implicit-function-declaration", "int-conversion", "incompatible-pointer-types"];
const HEADERS: [(&str, &str); 3] = [("string", "string"), ("vector", "vector"), (PRINTING, "sstream")];

pub struct Thunks<'a> {
    pub interface: &'a Interface,
    pub is_cpp: bool,
}

impl Thunks<'_> {
    /// `included` are the student's files that it takes in.
    pub fn source(&self, included: &[&str], fits: &[Fit]) -> String {
        let thunk = |(number, prototype)| {
            if fits[number] == Fit::Callable { self.thunk(number, prototype) } else { String::new() }
        };
        let thunks = Vec::from_iter(self.interface.prototypes.iter().enumerate().map(thunk)).join("\n");
        let names: String = self.interface.prototypes.iter().map(|prototype| prototype.name.as_str()).collect();
        let mut source = include_str!("harness.h").to_owned();
        if self.is_cpp {
            let used = HEADERS.iter().filter(|(word, _)| {
                thunks.contains(&format!("std::{word}")) || (*word == PRINTING && names.contains(word))
            });
            let headers = used.map(|(_, header)| *header).chain(["cxxabi.h", "exception", "typeinfo"]);
            source.extend(headers.map(|header| format!("#include <{header}>\n")));
        }
        source.extend(included.iter().map(|path| format!("#include \"{path}\"\n")));
        source.extend(
            MISFITS_IN_C.iter().filter(|_| !self.is_cpp).map(|it| format!("#pragma GCC diagnostic error \"-W{it}\"\n")),
        );

        let callable = (0..fits.len()).filter(|number| fits[*number] == Fit::Callable);
        let cases: String = callable
            .map(|number| format!("case {number}: nimgrade_member_{number}(nimgrade_given, nimgrade_self); break;\n"))
            .collect();
        let entry = if self.is_cpp { "static void nimgrade_dispatch" } else { "void nimgrade_call" };
        source += &format!("#line 1 \"{MEMBERS_FILE}\"\n{thunks}\n#line 1 \"nimgrade-entry\"\n");
        source +=
            &format!("{entry}(int nimgrade_member, const nimgrade_value *nimgrade_given, void *nimgrade_self) {{\n");
        source += &format!(
            "(void)nimgrade_given; (void)nimgrade_self;\nswitch (nimgrade_member) {{\n{cases}default: break;\n}}\n}}\n"
        );
        source + if self.is_cpp { include_str!("guard.hpp") } else { "" }
    }

    fn thunk(&self, number: usize, prototype: &Prototype) -> String {
        let (mut setting, mut passed, mut telling, mut ending) =
            (String::new(), Vec::new(), String::new(), String::new());
        for (at, parameter) in prototype.parameters.iter().enumerate() {
            let (name, value, type_name) =
                (format!("nimgrade_{at}"), format!("(nimgrade_given + {at})"), &parameter.type_name);
            let declared = self.declared(type_name);
            if matches!(shape(type_name, self.interface), Shape::Object) {
                passed.push(format!("(*({declared} *)nimgrade_object({value}))"));
                telling += "nimgrade_put_tag('O'); ";
                continue;
            }
            let first = if self.is_cpp { "{}" } else { " = {0}" };
            setting += &format!("{declared} {name}{first}; {}", self.set(type_name, &name, &value, 0));
            telling += &self.tell(type_name, &name, Some(&value), 0);
            if prototype.borrowed.contains(&at) {
                ending += &format!("nimgrade_take_back({value}, {name}, sizeof *{name}); ");
            }
            passed.push(name);
        }
        if prototype.frees {
            ending += "nimgrade_drop_object(); ";
        }

        let (calling, result) = self.call(prototype, &passed);
        let head =
            format!("static void nimgrade_member_{number}(const nimgrade_value *nimgrade_given, void *nimgrade_self)");
        let answer = format!("nimgrade_put_head('L', 2); {result}nimgrade_put_head('L', {}); {telling}", passed.len());
        format!("{head} {{ (void)nimgrade_given; (void)nimgrade_self; {setting}{calling}{answer}{ending}}}")
    }

    /// The type of a variable that can be passed as one of this type.
    fn declared(&self, type_name: &str) -> String {
        match shape(type_name, self.interface) {
            Shape::Text { .. } => "char *".to_owned(),
            Shape::Pointer { item, .. } if item.ends_with('*') && type_name.contains("const") => {
                format!("const {item} *")
            }
            Shape::Pointer { item, .. } => format!("{} *", self.declared(&item)),
            Shape::Truth if !self.is_cpp => "_Bool".to_owned(),
            Shape::Handle if !self.is_cpp => "void *".to_owned(),
            _ => qualified(type_name),
        }
    }

    /// The statements that make the call, and those that tell its result.
    fn call(&self, prototype: &Prototype, passed: &[String]) -> (String, String) {
        let Prototype { form, class, name, result, .. } = prototype;
        let (arguments, object) = (passed.join(", "), format!("(*({} *)nimgrade_self)", qualified(class)));
        let nothing = |call: String| (format!("{call}; "), "nimgrade_put_tag('N'); ".to_owned());
        let call = match form {
            Form::Constructor => format!("{}({arguments})", qualified(class)),
            Form::Method if name == DESTRUCTOR => return nothing(format!("delete &{object}")),
            Form::Method if name == PRINTING => {
                let calling = format!(
                    "std::ostringstream nimgrade_stream; nimgrade_stream << {object}; std::string nimgrade_result = nimgrade_stream.str(); "
                );
                return (calling, self.tell("std::string", "nimgrade_result", None, 0));
            }
            Form::Method => {
                let operation = interface::operation(name, &[std::slice::from_ref(&object), passed].concat());
                operation.unwrap_or_else(|| format!("{object}.{name}({arguments})"))
            }
            Form::Field => format!("{object}.{name}"),
            Form::OnHandle(handle) => {
                let all = [&[format!("({})nimgrade_self", self.declared(handle))], passed].concat();
                format!("{name}({})", all.join(", "))
            }
            Form::Function if class.is_empty() => {
                interface::operation(name, passed).unwrap_or_else(|| format!("{name}({arguments})"))
            }
            Form::Function => format!("{}::{name}({arguments})", qualified(class)),
        };

        let declared = self.declared(result);
        let kept = |type_name: &str| format!("{type_name} nimgrade_result = {call}; ");
        match shape(result, self.interface) {
            Shape::Void => nothing(format!("(void)({call})")),
            Shape::Object => {
                let making = if *form == Form::Constructor { call } else { format!("{declared}({call})") };
                (
                    format!("{declared} *nimgrade_result = new {making}; "),
                    "if (!nimgrade_put_object(nimgrade_result)) delete nimgrade_result; ".to_owned(),
                )
            }
            Shape::Handle => (kept("const void *"), "nimgrade_put_object(nimgrade_result); ".to_owned()),
            Shape::Pointer { item, .. } => {
                let count = prototype.result_length.map(|at| {
                    match shape(&prototype.parameters[at].type_name, self.interface) {
                        Shape::Pointer { .. } => format!("(long)*nimgrade_{at}"),
                        _ => format!("(long)nimgrade_{at}"),
                    }
                });
                let items = match count {
                    Some(count) => format!(
                        "if (!nimgrade_result && {count} > 0) nimgrade_put_tag('N'); else {{ {} }} ",
                        self.tell_items(&item, "nimgrade_result", &count, 0)
                    ),
                    None => format!(
                        "if (!nimgrade_result) nimgrade_put_tag('N'); else {{ {} }} ",
                        self.tell(&item, "nimgrade_result[0]", None, 0)
                    ),
                };
                (
                    kept(&format!("{} const *", self.declared(&item))),
                    items + "nimgrade_forget((void *)nimgrade_result); ",
                )
            }
            Shape::Text { .. } => (kept("const char *"), self.tell(result, "nimgrade_result", None, 0)),
            _ => (kept(&declared), self.tell(result, "nimgrade_result", None, 0)),
        }
    }

    /// Statements that give `place` a value from the wire. `depth` keeps the counters of nested loops apart.
    fn set(&self, type_name: &str, place: &str, value: &str, depth: usize) -> String {
        let (declared, at) = (self.declared(type_name), format!("nimgrade_at{depth}"));
        let each = |item: &str| {
            let body = self.set(item, &format!("{place}[{at}]"), &format!("({value}->items + {at})"), depth + 1);
            format!("for (long {at} = 0; {at} < {value}->count; {at}++) {{ {body}}} ")
        };
        let is_field_array = depth > 0 && type_name.ends_with(']');
        match shape(type_name, self.interface) {
            Shape::Text { .. } if is_field_array => format!("nimgrade_copy_text({value}, {place}, sizeof {place}); "),
            Shape::Text { room } => format!("{place} = nimgrade_text({value}, {room}); "),
            Shape::Pointer { item, .. } if is_field_array => each(&item),
            Shape::Pointer { item, room } => {
                let count = format!("{value}->count > {room} ? {value}->count : {room}");
                format!("{place} = ({declared})nimgrade_block({value}, {count}, sizeof *{place}); {}", each(&item))
            }
            Shape::Struct(fields) => {
                let field = |(at, it): (usize, &interface::Variable)| {
                    self.set(
                        &it.type_name,
                        &format!("{place}.{}", it.name),
                        &format!("({value}->items + {at})"),
                        depth + 1,
                    )
                };
                fields.iter().enumerate().map(field).collect()
            }
            Shape::Handle => format!("{place} = ({declared})nimgrade_object({value}); "),
            Shape::StdString => format!("{place}.assign({value}->text, {value}->count); "),
            Shape::Vector(item) => format!("{place}.resize({value}->count); {}", each(&item)),
            _ => format!("{place} = {value}->tag == 'F' ? ({declared}){value}->real : ({declared}){value}->integer; "),
        }
    }

    /// Statements that put what `place` holds on the wire. `given` is what an argument was made from.
    fn tell(&self, type_name: &str, place: &str, given: Option<&str>, depth: usize) -> String {
        match (shape(type_name, self.interface), given) {
            (Shape::Truth, _) => format!("nimgrade_put_truth({place}); "),
            (Shape::Letter, _) => {
                format!("{{ char nimgrade_letter = {place}; nimgrade_put_bytes(&nimgrade_letter, 1); }} ")
            }
            (Shape::Number, _) => {
                let has_fractions = format!("(double)({})0.5 > 0", self.declared(type_name));
                format!(
                    "if ({has_fractions}) nimgrade_put_real((double){place}); else nimgrade_put_integer((long long){place}); "
                )
            }
            // An argument need not be a string any more, or not yet.
            (Shape::Text { room }, Some(given)) => {
                let (length, most) =
                    ("nimgrade_length", format!("({given}->count < {room} ? {room} : {given}->count + 1)"));
                format!(
                    "if (!{place}) nimgrade_put_tag('N'); else {{ long {length} = 0; while ({length} < {most} && {place}[{length}]) {length}++; nimgrade_put_bytes({place}, {length}); }} "
                )
            }
            (Shape::Text { .. }, None) => format!("nimgrade_put_text({place}); "),
            (Shape::Pointer { item, .. }, Some(given)) => {
                let (all, one) = (
                    self.tell_items(&item, place, &format!("{given}->count"), depth),
                    self.tell(&item, &format!("{place}[0]"), None, depth + 1),
                );
                format!(
                    "if (!{place}) nimgrade_put_tag('N'); else if ({given}->tag == 'L') {{ {all}}} else {{ {one}}} "
                )
            }
            (Shape::Pointer { item, room }, None) if room > 0 => {
                self.tell_items(&item, place, &room.to_string(), depth)
            }
            (Shape::Struct(fields), _) => {
                let each =
                    fields.iter().map(|it| self.tell(&it.type_name, &format!("{place}.{}", it.name), None, depth + 1));
                format!("nimgrade_put_head('U', {}); {}", fields.len(), each.collect::<String>())
            }
            (Shape::StdString, _) => format!("nimgrade_put_bytes({place}.data(), (long){place}.size()); "),
            (Shape::Vector(item), _) => self.tell_items(&item, place, &format!("(long){place}.size()"), depth),
            _ => "nimgrade_put_tag('O'); ".to_owned(),
        }
    }

    fn tell_items(&self, item: &str, place: &str, count: &str, depth: usize) -> String {
        let at = format!("nimgrade_at{depth}");
        let body = self.tell(item, &format!("{place}[{at}]"), None, depth + 1);
        format!("nimgrade_put_head('L', {count}); for (long {at} = 0; {at} < {count}; {at}++) {{ {body}}} ")
    }
}
