//! What a program may use, and how many generated runs it gets.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Limits {
    /// CPU time between two reads.
    pub cpu_seconds: f64,
    /// Time spent neither running nor reading, between two reads.
    pub idle_seconds: f64,
    /// CPU and idle time for a whole submission. Past it, the submission goes to review.
    pub total_seconds: f64,
    /// Output between two reads.
    pub output_kb: usize,
    /// Resident memory. A Java heap gets half of it.
    pub memory_mb: u64,
    /// Processes and threads together.
    pub processes: usize,
    /// Files written to the scratch folder.
    pub disk_mb: u64,
}

impl Limits {
    /// In bytes. No file that a run may write is larger, so each is read whole.
    pub fn largest_file(&self) -> usize {
        (self.disk_mb << 20) as usize
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu_seconds: 2.0,
            idle_seconds: 4.0,
            total_seconds: 600.0,
            output_kb: 64,
            memory_mb: 240,
            processes: 64,
            disk_mb: 16,
        }
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Explore {
    /// Generated runs beside the scenarios, in the warm Java host.
    pub runs: usize,
    /// The same where each run starts a process.
    pub process_runs: usize,
}

impl Default for Explore {
    fn default() -> Self {
        Self { runs: 200, process_runs: 20 }
    }
}
