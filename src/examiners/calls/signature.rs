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
    /// Each one's type and name. `None` for a field.
    pub parameters: Option<Vec<(String, String)>>,
    pub throws: Vec<String>,
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_numeric()) && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Without packages and type arguments, as a compiled class has it.
pub fn erased(type_name: &str) -> String {
    let name = type_name.replace("...", "[]");
    let dimensions = name.rsplit('>').next().unwrap_or("").matches('[').count();
    let base = name.split(['<', '[']).next().and_then(|base| base.rsplit(['.', '$']).next()).unwrap_or("");
    format!("{}{}", base.trim(), "[]".repeat(dimensions))
}

impl Signature {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (text, throws) = text.split_once(" throws ").or_else(|| text.split_once(" raises ")).unwrap_or((text, ""));
        let (text, annotated) = text.split_once("->").unwrap_or((text, ""));
        let (mut head, parameters) = match text.trim().split_once('(') {
            Some((head, rest)) => (head, Some(rest.strip_suffix(')').ok_or(FORM)?)),
            None => (text.trim(), None),
        };
        let mut signature = Self::default();
        while let Some((modifier @ ("public" | "static" | "def"), rest)) = head.trim_start().split_once(' ') {
            signature.is_public |= modifier == "public";
            signature.is_static |= modifier == "static";
            head = rest;
        }
        let (result, path) = typed_name(head);
        let (class, name) = path.split_once('.').map_or((None, path), |(class, name)| (Some(class), name));
        signature.result = if result.is_empty() { annotated.trim() } else { result }.to_owned();
        (signature.class, signature.name) = (class.map(str::to_owned), name.to_owned());
        signature.parameters = parameters.map(|list| split(list).into_iter().filter_map(parameter).collect());
        signature.throws = split(throws).into_iter().map(erased).collect();
        match signature.bad_name() {
            Some(word) => Err(format!("`{word}` is not a name: {FORM}")),
            None => Ok(signature),
        }
    }

    fn bad_name(&self) -> Option<&String> {
        let names = self.parameters.iter().flatten().map(|(_, name)| name);
        let mut names = names.chain(&self.class).chain([&self.name]).chain(&self.throws);
        names.find(|name| !is_name(name))
    }
}

fn typed_name(text: &str) -> (&str, &str) {
    text.trim().rsplit_once(' ').map_or(("", text.trim()), |(type_name, name)| (type_name.trim(), name))
}

fn parameter(text: &str) -> Option<(String, String)> {
    let text = text.split('=').next().unwrap_or(text);
    let (type_name, name) = text.split_once(':').map_or_else(|| typed_name(text), |(name, hint)| (hint, name));
    (name.trim() != "self").then(|| (type_name.trim().to_owned(), name.trim().to_owned()))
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
        assert_eq!(java.parameters.unwrap().iter().map(|it| erased(&it.0)).collect::<Vec<_>>(), ["Map", "int[]"]);
        let python = Signature::parse("def add(self, other: Ratio, by=1) -> Ratio").unwrap();
        assert_eq!(python.parameters.unwrap(), [("Ratio".into(), "other".into()), (String::new(), "by".into())]);
        assert_eq!(python.result, "Ratio");
        assert!(Signature::parse("int f(int x").is_err() && Signature::parse("f(1)").is_err());
    }
}
