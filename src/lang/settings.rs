//! What a lab says about building and running its programs.

use std::borrow::Cow;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};

use super::{ALL, Language, c, java, python};
use crate::model::interface::Interface;
use crate::model::limits::Limits;
use crate::model::source::{DataFile, SourceFile};

#[derive(Clone)]
pub struct Settings {
    pub java: java::Settings,
    pub c: c::Settings,
    pub cpp: c::Settings,
    pub python: python::Settings,
    /// The course's own files, which go with every submission.
    pub provided: Vec<DataFile>,
    pub limits: Limits,
    pub wanted: Wanted,
}

/// What a lab's examiners want of a build.
#[derive(Clone, Default)]
pub struct Wanted {
    /// They run the program from its start.
    pub main: bool,
    /// The module or classes that they call, the main one first.
    pub called: Vec<String>,
    /// What they call in C and C++.
    pub interface: Option<Interface>,
    /// The source of each lambda that they pass.
    pub lambdas: Vec<String>,
    /// The method whose results, or the field whose object, is reported with each reply.
    pub watched: Option<String>,
    /// A framework runs tests on it, with no seed.
    pub is_tested: bool,
    /// They take the files as they are handed in, and need no build.
    pub only_files: bool,
    /// The versions of JUnit that the system must have.
    pub junit: Vec<u8>,
}

impl Settings {
    pub fn provided_as<'a>(&'a self, suffix: &'a str) -> impl Iterator<Item = &'a DataFile> {
        self.provided.iter().filter(move |file| file.path.ends_with(suffix))
    }

    /// Whether the lab names a compiler, a standard or packages for a language.
    pub fn names_tools_of(&self, language: &'static dyn Language) -> bool {
        let names = |settings: &c::Settings| settings.compiler.is_some() || settings.standard.is_some();
        match language.key().as_str() {
            "c" => names(&self.c),
            "cpp" => names(&self.cpp),
            "python" => !self.python.packages.is_empty(),
            "java" => !self.wanted.junit.is_empty(),
            _ => false,
        }
    }

    /// The student's own files in a language: not their copies of those that the course provides.
    pub fn own_sources<'a>(&self, files: &'a [SourceFile], language: &'static dyn Language) -> Vec<&'a SourceFile> {
        files.iter().filter(|file| language.compiles(file) && !self.provides(file)).collect()
    }

    /// Whether a student's file is their copy of one that the course provides.
    pub fn provides(&self, file: &SourceFile) -> bool {
        self.provided.iter().any(|given| given.name() == file.name())
    }

    /// Whether a file is called what the lab, or custom, calls the main one.
    pub fn names(&self, path: &str) -> bool {
        let stem = path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or("");
        [&self.java.class, "main"].iter().any(|name| stem.eq_ignore_ascii_case(name))
    }
}

/// A language as lab.toml names it.
#[derive(Clone, Copy)]
pub struct LanguageName(pub &'static dyn Language);

impl LanguageName {
    pub fn all() -> Vec<String> {
        ALL.iter().map(|language| language.key()).collect()
    }
}

impl FromStr for LanguageName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let is_named = |language: &&dyn Language| {
            [language.name(), &language.key()].iter().any(|own| own.eq_ignore_ascii_case(name))
        };
        let found = ALL.iter().copied().find(is_named);
        found.map(Self).ok_or_else(|| format!("unknown value `{name}`, expected one of `{}`", Self::all().join("`, `")))
    }
}

impl<'de> Deserialize<'de> for LanguageName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl JsonSchema for LanguageName {
    fn schema_name() -> Cow<'static, str> {
        "Language".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Self::all() })
    }
}
