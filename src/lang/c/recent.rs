//! The latest programs that have been linked. The reference is wanted for many students, and a student's program
//! again for the hidden scenarios.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::lang::{Program, Settings};

const MOST_KEPT: usize = 32;

pub struct Linked {
    /// The compiler's warnings.
    pub output: String,
    pub executable: Vec<u8>,
}

/// The one that was wanted last is at the back.
#[derive(Default)]
pub struct Recent(Mutex<VecDeque<(blake3::Hash, Arc<Linked>)>>);

/// Stands for a compiler's `command` and all the files that it can see.
pub fn key(command: &str, settings: &Settings, program: &Program) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    hasher.update(format!("{command} {:?} {:?}", program.driver, program.sources).as_bytes());
    for file in settings.provided.iter().chain(&program.data) {
        hasher.update(format!("{:?} {}", file.path, file.bytes.len()).as_bytes()).update(&file.bytes);
    }
    hasher.finalize()
}

impl Recent {
    fn all(&self) -> MutexGuard<'_, VecDeque<(blake3::Hash, Arc<Linked>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: blake3::Hash) -> Option<Arc<Linked>> {
        let mut all = self.all();
        let at = all.iter().position(|(known, _)| *known == key)?;
        let (_, linked) = all.remove(at)?;
        all.push_back((key, linked.clone()));
        Some(linked)
    }

    pub fn keep(&self, key: blake3::Hash, linked: Linked) {
        let mut all = self.all();
        all.push_back((key, linked.into()));
        if all.len() > MOST_KEPT {
            all.pop_front();
        }
    }
}
