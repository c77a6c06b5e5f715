//! All that differs between operating systems, and all of the crate's `unsafe`.

#[cfg(target_os = "linux")]
pub mod confine;
#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "procfs.rs")]
#[cfg_attr(not(target_os = "linux"), path = "sampled.rs")]
mod inspect;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::time::Duration;

pub use self::system::{
    Inflow, ProcessTree, Terminal, ending_by, give, is_mine, is_root, open_below, plain_path, set_mode,
};

/// Of a process and all its descendants.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Processes and threads.
    pub tasks: usize,
    /// Some thread runs, or would if it had a core.
    pub running: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Received {
    Bytes,
    Nothing,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Status(i32),
    /// The signal's name, and what it means.
    Signal(&'static str, &'static str),
}

impl Ending {
    pub fn succeeded(self) -> bool {
        self == Self::Status(0)
    }
}

/// Whether the system shows that a process waits for input. gVisor's Linux does not.
pub fn shows_reads() -> bool {
    let is_absent = |error: std::io::Error| error.kind() == std::io::ErrorKind::NotFound;
    cfg!(target_os = "linux") && !std::fs::read("/proc/self/syscall").is_err_and(is_absent)
}

/// Lets every user read a folder of the grader's own, whatever the umask.
pub fn share(folder: &std::path::Path) -> anyhow::Result<()> {
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        set_mode(entry.path(), if entry.file_type().is_dir() { 0o755 } else { 0o644 })?;
    }
    Ok(())
}
