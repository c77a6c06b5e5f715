//! A student's files.

use serde::{Deserialize, Serialize, Serializer};

use super::dissent::Pardon;
use super::rewording::Rewording;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Relative to the submission, with `/` between folders.
    pub path: String,
    pub text: String,
}

impl SourceFile {
    pub fn as_data(&self) -> DataFile {
        DataFile { path: self.path.clone(), bytes: self.text.clone().into_bytes() }
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or("")
    }

    /// With its closing `/`, or empty.
    pub fn folder(&self) -> &str {
        &self.path[..self.path.len() - self.name().len()]
    }

    /// Whether the two differ in spacing at most.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.text.split_whitespace().eq(other.text.split_whitespace())
    }

    pub fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.name().rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }

    /// Numbered from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    pub fn words(&self) -> Vec<&str> {
        crate::base::text::code_words(&self.text).collect()
    }

    /// Whether it declares a type of this name, as far as its words can tell.
    pub fn declares(&self, name: &str) -> bool {
        self.words()
            .windows(2)
            .any(|pair| ["class", "interface", "enum", "record"].contains(&pair[0]) && pair[1] == name)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Submission {
    pub id: String,
    pub files: Vec<SourceFile>,
    /// The one among them that the user asked to have checked.
    pub named_file: Option<String>,
    /// The other files that its program may want to read.
    pub data: Vec<DataFile>,
    pub documents: Vec<Document>,
    /// The archives that were opened, each with a closing `/`. The paths of their files begin with this.
    pub archives: Vec<String>,
    /// Names of files that hold no source, such as a PDF.
    pub others: Vec<String>,
    /// What was not read, and why.
    pub refused: Vec<String>,
    /// What was left out as a lab's, by the paths as they were handed in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lab_files: Vec<String>,
    /// What the class's graders have answered on lines that this program prints.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rewordings: Vec<Rewording>,
    /// What they have decided on input where this program differs from the reference.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pardons: Vec<Pardon>,
}

/// A file that is not graded, but that may hold or show the program.
#[derive(Clone, Debug, Serialize)]
pub struct Document {
    pub path: String,
    /// Its text, if code was seen in it.
    pub code: Option<String>,
}

/// Any file that a program is given.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DataFile {
    /// Relative, with `/` between folders.
    pub path: String,
    /// A submission is serialised only to see whether it has changed.
    #[serde(serialize_with = "fingerprint")]
    pub bytes: Vec<u8>,
}

fn fingerprint<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&blake3::hash(bytes).to_hex())
}

impl DataFile {
    pub fn as_source(&self) -> SourceFile {
        SourceFile { path: self.path.clone(), text: crate::base::encoding::decode(&self.bytes) }
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or("")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: String,
    pub line: usize,
}
