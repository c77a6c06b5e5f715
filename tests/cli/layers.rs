//! The shape that docs/architecture.md promises.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const LAYERS: [&str; 14] = [
    "base",
    "model",
    "sandbox",
    "lang",
    "judge",
    "reference",
    "examiners",
    "lab",
    "grade",
    "draft",
    "class",
    "report",
    "review",
    "cli",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each source file of a layer, without its tests.
fn sources(layer: &str) -> Vec<(PathBuf, String)> {
    let folder = if layer == "reference" { root().join(layer) } else { root().join("src").join(layer) };
    let files = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let is_source = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ending == "rs" || ending == "java") && !path.ends_with("tests.rs")
    };
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        (path, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())
    };
    let sources: Vec<_> = files.filter(is_source).map(read).collect();
    assert!(!sources.is_empty(), "{layer}");
    sources
}

#[test]
fn every_module_is_a_layer() {
    for entry in fs::read_dir(root().join("src")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(LAYERS.contains(&name.as_str()) || name == "lib.rs" || name == "main.rs", "src/{name}");
    }
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    for (at, layer) in LAYERS.iter().enumerate() {
        for (path, text) in sources(layer) {
            for rest in text.split("crate::").skip(1) {
                let used = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(LAYERS[..=at].contains(&used), "{} uses crate::{used}", path.display());
            }
            assert!(!text.contains("super::super::super"), "{} climbs out of its layer", path.display());
        }
    }
}

#[test]
fn only_the_examiners_and_the_reference_know_a_pile() {
    for layer in LAYERS.iter().filter(|layer| !["examiners", "reference"].contains(layer)) {
        for (path, text) in sources(layer) {
            // Help texts: the examples of the style rules, and of the library.
            let is_help = path.parent().unwrap().ends_with("java/style") || path.ends_with("lab/reference.rs");
            let knows = text.split(|c: char| !c.is_alphabetic()).any(|word| word.to_lowercase().starts_with("pile"));
            assert!(is_help || !knows, "{} knows a pile", path.display());
        }
    }
}

#[test]
fn the_files_of_the_judge_and_of_its_examiners_form_no_circle() {
    let shared = sources("judge").into_iter().chain(sources("examiners"));
    let files: Vec<_> = shared.filter(|(path, _)| !path.components().any(|part| part.as_os_str() == "nim")).collect();
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let imports = |(from, text): &(PathBuf, String), to: &Path| {
        let folder = name(to.parent().unwrap());
        let own = if from.parent() == to.parent() { "use super::" } else { "no such line" };
        let mut lines = text.lines().filter(|line| line.starts_with(own) || line.contains(&format!("::{folder}::")));
        lines.any(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name(to)))
    };

    // A file that imports none of those left is in no circle.
    let mut left: Vec<_> = files.iter().collect();
    while let Some(at) = left.iter().position(|file| left.iter().all(|to| to == file || !imports(file, &to.0))) {
        left.remove(at);
    }
    assert!(left.is_empty(), "{:?}", Vec::from_iter(left.iter().map(|(path, _)| path)));
}
