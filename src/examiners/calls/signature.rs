//! Reads a signature as a handout gives it: `public int topUp(int cents) throws X`, or `top_up(cents) -> int`.

const FORM: &str = "write a signature as in `int topUp(int cents)` or `top_up(cents)`";

#[derive(Debug, Default, PartialEq)]
pub struct Signature {
    pub is_public: bool,
    pub is_static: bool,
    /// Empty if it is not given, as are the types of parameters.
    pub result: String,
    pub class: Option<String>,
    pub name: String,
    /// `None` for a field.
    pub parameters: Option<Vec<Declared>>,
    /// The method of its result that is called in turn, as in `adder(n)(x)`, with that one's parameters.
    pub result_call: Option<(String, Vec<Declared>)>,
    pub throws: Vec<String>,
    /// It sets a field, as in `size = value`.
    pub is_assignment: bool,
    /// The class whose constructor it is.
    pub constructs: Option<String>,
    /// In C, the type of the pointer to its object, which it takes first.
    pub handle: Option<String>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Declared {
    pub type_name: String,
    pub name: String,
    pub has_default: bool,
    /// It stands after a `*`.
    pub is_keyword: bool,
}

/// Python's name for calling an object itself.
pub const CALL_ITSELF: &str = "__call__";

pub fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_numeric()) && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Without packages and type arguments, as a compiled class has it.
pub fn erased(type_name: &str) -> String {
    let name = type_name.replace("...", "[]");
    let dimensions = name.rsplit('>').next().unwrap_or("").matches('[').count();
    let base = name.split(['<', '[']).next().unwrap_or("");
    let last = base.rsplit(['.', '$', ':', ' ', '*', '&']).find(|word| !["", "const"].contains(word));
    format!("{}{}", last.unwrap_or(""), "[]".repeat(dimensions))
}

/// The size that an array is declared with.
pub fn room(type_name: &str) -> Option<usize> {
    type_name.strip_suffix(']')?.rsplit_once('[')?.1.trim().parse().ok()
}

impl Signature {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (text, throws) = text.split_once(" throws ").or_else(|| text.split_once(" raises ")).unwrap_or((text, ""));
        let (text, annotated) = text.split_once("->").unwrap_or((text, ""));
        let (mut head, mut signature) = (text.trim(), Self::default());
        if head.contains('(') {
            let (before, own, rest) = bracketed(head).ok_or(FORM)?;
            (head, signature.parameters) = (before, Some(parameters(own)));
            if !rest.is_empty() {
                let (method, taken, _) = bracketed(rest).filter(|(.., end)| end.is_empty()).ok_or(FORM)?;
                let method = if method.is_empty() { CALL_ITSELF } else { method.strip_prefix('.').ok_or(FORM)? };
                signature.result_call = Some((method.to_owned(), parameters(taken)));
            }
        } else if let Some((field, value)) = head.split_once('=') {
            (head, signature.parameters, signature.is_assignment) = (field, Some(parameters(value)), true);
            if signature.all_parameters().count() != 1 {
                return Err("write an assignment as in `size = value`".to_owned());
            }
        }
        while let Some((modifier @ ("public" | "static" | "def"), rest)) = head.trim_start().split_once(' ') {
            signature.is_public |= modifier == "public";
            signature.is_static |= modifier == "static";
            head = rest;
        }
        let (result, path) = typed_name(head);
        let (class, name) = path.split_once('.').map_or((None, path), |(class, name)| (Some(class), name));
        signature.result = if result.is_empty() { annotated.trim() } else { result }.to_owned();
        (signature.class, signature.name) = (class.map(str::to_owned), name.to_owned());
        signature.throws = split(throws).into_iter().map(erased).collect();
        let is_bare = signature.result.is_empty() && signature.class.is_none() && !signature.is_static;
        let is_called = signature.parameters.is_some() && signature.result_call.is_none() && !signature.is_assignment;
        signature.constructs =
            Some(signature.name.clone()).filter(|name| is_bare && is_called && name.starts_with(char::is_uppercase));
        match signature.bad_name() {
            Some(word) => Err(format!("`{word}` is not a name: {FORM}")),
            None => Ok(signature),
        }
    }

    /// With those of the call of its result.
    pub fn all_parameters(&self) -> impl Iterator<Item = &Declared> {
        self.parameters.iter().flatten().chain(self.result_call.iter().flat_map(|(_, taken)| taken))
    }

    fn bad_name(&self) -> Option<&String> {
        let names = self.all_parameters().map(|parameter| &parameter.name);
        let mut names = names.chain(&self.class).chain([&self.name]).chain(&self.throws);
        names.find(|name| !is_name(name))
    }
}

fn typed_name(text: &str) -> (&str, &str) {
    text.trim().rsplit_once(' ').map_or(("", text.trim()), |(type_name, name)| (type_name.trim(), name))
}

/// What comes before the first round bracket, inside it, and after it.
fn bracketed(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('(')?;
    let mut depth = 1;
    let (inside, after) = rest.split_once(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    Some((before, inside, after.trim()))
}

fn parameters(list: &str) -> Vec<Declared> {
    let (mut all, mut is_keyword) = (Vec::new(), false);
    for text in split(list) {
        let (text, has_default) = text.split_once('=').map_or((text, false), |(text, _)| (text, true));
        let (type_name, name) = text
            .split_once(':')
            .filter(|_| !text.contains("::"))
            .map_or_else(|| typed_name(text), |(name, hint)| (hint, name));
        let (name, brackets) = name.split_at(name.find('[').unwrap_or(name.len()));
        match name.trim() {
            "self" | "/" => {}
            "*" => is_keyword = true,
            name => {
                all.push(Declared {
                    type_name: format!("{}{brackets}", type_name.trim()),
                    name: name.into(),
                    has_default,
                    is_keyword,
                });
            }
        }
    }
    all
}

/// At the commas that are in no brackets.
fn split(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = list.split(|c| {
        depth += i32::from("<[(".contains(c)) - i32::from(">])".contains(c));
        c == ',' && depth == 0
    });
    parts.filter(|part| !part.trim().is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_signatures_are_read() {
        let java = Signature::parse("public static Map<String, int[]> Tools.f(Map<A, B> m, int... n) throws X, Y");
        let java = java.unwrap();
        assert!(java.is_public && java.is_static);
        assert_eq!((erased(&java.result), java.class, java.throws.len()), ("Map".into(), Some("Tools".into()), 2));
        assert_eq!(
            java.parameters.unwrap().iter().map(|it| erased(&it.type_name)).collect::<Vec<_>>(),
            ["Map", "int[]"]
        );
        let python = Signature::parse("def add(self, other: Ratio, by=1) -> Ratio").unwrap();
        let declared = Vec::from_iter(python.all_parameters().map(|it| (&*it.type_name, &*it.name, it.has_default)));
        assert_eq!(declared, [("Ratio", "other", false), ("", "by", true)]);
        assert_eq!(python.result, "Ratio");
        assert!(Signature::parse("int f(int x").is_err() && Signature::parse("f(1)").is_err());
    }
}
