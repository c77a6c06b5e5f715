//! What a program lost and why, with no points in it, so that it can be priced again without being run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::edit::Hunk;
use super::finding::Cause;
use super::mended::MadeEdit;
use super::result::Graded;
use super::verdict::Loss;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Account {
    /// By the name of each check that applies.
    pub losses: BTreeMap<String, Vec<StoredLoss>>,
    /// In the referee's order, which decides how costs are rounded.
    pub faults: Vec<Cause>,
    /// All that was not earned depends on a person's answer.
    pub is_in_doubt: bool,
    /// If there is one, it is the whole account.
    pub near_miss: Option<Box<NearMiss>>,
}

/// The two results that a near miss's result is made of, each with its own account.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NearMiss {
    pub own: (Graded, Option<Account>),
    pub copy: (Graded, Option<Account>),
    pub edits: Vec<MadeEdit>,
    pub changes: Vec<Hunk>,
    pub price_per_edit: Option<f64>,
    pub is_repair: bool,
}

/// Its shares are kept as bits, since JSON may change a number's last digit and with it a rounded score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredLoss(Cause, u64, Option<u64>);

impl From<Loss> for StoredLoss {
    fn from(Loss { cause, share, rate }: Loss) -> Self {
        Self(cause, share.to_bits(), rate.map(f64::to_bits))
    }
}

impl From<&StoredLoss> for Loss {
    fn from(StoredLoss(cause, share, rate): &StoredLoss) -> Self {
        Self { cause: cause.clone(), share: f64::from_bits(*share), rate: rate.map(f64::from_bits) }
    }
}
