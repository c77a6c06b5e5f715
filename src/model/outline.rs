//! The shape of a compiled class.

pub struct ClassOutline {
    /// The binary name, such as `lab1.Nim`.
    pub name: String,
    pub parent: String,
    /// All that it extends or implements, directly or not.
    pub ancestors: Vec<String>,
    pub is_abstract: bool,
    pub file: String,
    pub fields: Vec<MemberOutline>,
    pub methods: Vec<MemberOutline>,
    pub constructors: Vec<MemberOutline>,
    /// The names of all fields and methods that its code uses.
    pub mentions: Vec<String>,
    /// Running the program runs this class's `main`.
    pub is_main: bool,
}

pub struct MemberOutline {
    pub name: String,
    /// A field's type or a method's result, as source code spells it in full: `int[]`, `java.lang.String`.
    pub type_name: String,
    pub parameters: Vec<String>,
    pub is_static: bool,
    pub is_final: bool,
    /// Only Python lists what a class inherits among its own.
    pub is_inherited: bool,
    pub visibility: Visibility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Package,
    Private,
    Protected,
    Public,
}

pub fn simple_name(binary_name: &str) -> &str {
    binary_name.rsplit(['.', '$']).next().unwrap_or(binary_name)
}
