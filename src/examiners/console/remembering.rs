//! Keeps what the reference has answered, since every student's runs ask much the same of it.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use crate::model::input::Input;
use crate::model::oracle::{Oracle, OracleReply, Query};

/// About 30 MB. Once there are more, it starts afresh.
const MOST_KEPT: usize = 100_000;

/// By a hash of all that an answer depends on.
#[derive(Default)]
pub struct Remembered(Mutex<HashMap<blake3::Hash, OracleReply>>);

impl Remembered {
    fn all(&self) -> MutexGuard<'_, HashMap<blake3::Hash, OracleReply>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Remembering<'a> {
    pub oracle: Box<dyn Oracle + 'a>,
    pub answers: &'a Remembered,
}

impl Oracle for Remembering<'_> {
    fn ask(&mut self, typed: &[Input], queries: &[Query<'_>], suggest: &str) -> Result<Vec<OracleReply>> {
        let mut opening = blake3::Hasher::new();
        opening.update(blake3::hash(format!("{typed:?} {suggest:?}").as_bytes()).as_bytes());
        let key = |query: &Query<'_>| {
            opening.clone().update(format!("{:?} {:?}", query.draws, query.next).as_bytes()).finalize()
        };
        let keys = Vec::from_iter(queries.iter().map(key));
        let known: Vec<Option<OracleReply>> = {
            let all = self.answers.all();
            keys.iter().map(|key| all.get(key).cloned()).collect()
        };

        let open =
            Vec::from_iter(queries.iter().zip(&known).filter(|(_, known)| known.is_none()).map(|(query, _)| *query));
        let mut new = if open.is_empty() { Vec::new() } else { self.oracle.ask(typed, &open, suggest)? }.into_iter();
        let mut all = self.answers.all();
        if all.len() > MOST_KEPT {
            all.clear();
        }
        let reply =
            |(key, known): (_, Option<_>)| known.or_else(|| Some(all.entry(key).or_insert(new.next()?).clone()));
        keys.into_iter().zip(known).map(reply).collect::<Option<_>>().context("the reference gave too few answers")
    }

    fn is_quick(&self) -> bool {
        self.oracle.is_quick()
    }
}
