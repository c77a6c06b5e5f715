//! What `.ci/fuzz` feeds. A lab's jar may hold any bytes, and a program can write any to its host's pipe.

use super::build::Build;
use super::classfile::ClassFile;
use super::compiler::CompiledClass;
use super::rewrite::Rewriting;
use super::trace;
use crate::lang::forks;
use crate::lang::wire::{self, Heard, oracle};

pub fn class_file(bytes: &[u8]) {
    let Ok(file) = ClassFile::parse(bytes) else { return };
    assert_eq!(file.to_bytes(), bytes);
    let mut build = Build::default();
    // As the main class, and as another one.
    for main in [file.name(), "Main".to_owned()] {
        (build.main, build.classes) =
            (Some(main), vec![CompiledClass { file: file.clone(), source: Some(String::new()) }]);
        drop(build.outline());
        for (_, bytes) in [Rewriting::Host, Rewriting::Process].into_iter().flat_map(|to| build.rewritten(to)).flatten()
        {
            assert!(ClassFile::parse(&bytes).is_ok(), "the rewriter has made no class file");
        }
    }
}

pub fn wire(bytes: &[u8]) {
    let mut inbox = bytes.to_vec();
    while let Some(Heard::Packet(_, packet)) = wire::take_packet(&mut inbox) {
        let text = String::from_utf8_lossy(&packet);
        drop((wire::values::decode(&packet), oracle::answers(&packet)));
        drop(trace::stop(Build::default().crash(&text)));
    }
    forks::take_event(&mut bytes.to_vec(), bytes.len() / 2);
    drop(trace::take_printed(&mut String::from_utf8_lossy(bytes).into_owned(), None));
}
