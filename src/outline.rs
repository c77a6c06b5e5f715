//! The shape of a compiled Java class, as the referees of `structure` need it.

pub struct ClassOutline {
    /// The binary name, such as `lab1.Nim`.
    pub name: String,
    pub parent: String,
    pub file: String,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
    /// The names of all fields and methods that its code uses.
    pub mentions: Vec<String>,
    /// Running the program runs this class's `main`.
    pub is_main: bool,
}

pub struct Member {
    pub name: String,
    /// In the JVM's notation, such as `(II)Z`.
    pub descriptor: String,
    pub is_static: bool,
    pub is_final: bool,
    pub visibility: Visibility,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visibility {
    Public,
    Protected,
    /// Private, or visible in its package.
    Less,
}

pub fn simple_name(binary_name: &str) -> &str {
    binary_name.rsplit(['.', '$']).next().unwrap_or(binary_name)
}
