//! Which guards this Linux has, and how they combine for one process.

use std::ops::Range;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, thread};

use anyhow::{Result, bail};
use rustix::process::Resource;
use rustix::thread::CapabilitySet;
use seccompiler::BpfProgram;

pub use super::files::is_always_readable;
use super::{Guard, files, syscalls};
use crate::sandbox::child::Launch;
use crate::sandbox::platform::confine;
pub use crate::sandbox::platform::confine::Confinement;
use crate::sandbox::{Scratch, platform};

/// Ids that distributions keep for short-lived users, and that containers still map.
const USERS: Range<u32> = 61_184..65_520;
const SIGNAL_SCOPE_VERSION: i64 = 6;
const MOST_OPEN_FILES: u64 = 256;

pub struct Guards {
    landlock: i64,
    filter: Option<Arc<BpfProgram>>,
    /// `None` for an ordinary user; otherwise whether root can change user.
    drops_root: Option<bool>,
    capabilities: CapabilitySet,
    users: AtomicU32,
    /// RLIMIT_NPROC counts all of a user's tasks, not just the program's.
    other_tasks: u64,
}

impl Guards {
    pub fn probe() -> Self {
        let landlock = confine::landlock_version();
        // A filter binds only the thread that installs it, so a thread can try it out.
        let works = |filter: &BpfProgram| {
            thread::scope(|scope| scope.spawn(|| seccompiler::apply_filter(filter).is_ok()).join().unwrap_or(false))
        };
        let filter = syscalls::filter(landlock >= SIGNAL_SCOPE_VERSION).ok().filter(works).map(Arc::new);
        let capabilities = rustix::thread::capabilities(None).map_or(CapabilitySet::empty(), |sets| sets.effective);
        let needed = CapabilitySet::SETUID
            | CapabilitySet::SETGID
            | CapabilitySet::CHOWN
            | CapabilitySet::KILL
            | CapabilitySet::DAC_OVERRIDE;
        let drops_root =
            platform::is_root().then(|| capabilities.contains(needed) && is_mapped("uid_map") && is_mapped("gid_map"));
        // The whole machine's count, which is cheap to read and never too low.
        let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
        let other_tasks = load.split(['/', ' ']).nth(4).and_then(|tasks| tasks.parse().ok()).unwrap_or(4096);
        Self { landlock, filter, drops_root, capabilities, users: AtomicU32::new(fastrand::u32(..)), other_tasks }
    }

    pub fn report(&self) -> Vec<Guard> {
        let seccomp = |how: &str| {
            self.filter.as_ref().map(|_| how.to_owned()).ok_or("seccomp filters are not available".to_owned())
        };
        let files = match self.landlock {
            0 => Err("Landlock is not available".to_owned()),
            version => seccomp(&format!("Landlock (ABI {version}) and seccomp")),
        };
        let signals = if self.landlock >= SIGNAL_SCOPE_VERSION { "Landlock and seccomp" } else { "seccomp" };
        let mut guards = vec![
            Guard { name: "files", state: files },
            Guard { name: "network", state: seccomp("seccomp") },
            Guard { name: "signals", state: seccomp(signals) },
            Guard { name: "resources", state: Ok("watchdog and rlimits".to_owned()) },
        ];
        guards.extend(self.drops_root.map(|drops| Guard {
            name: "user",
            state: if drops {
                Ok("an unprivileged one for each program".to_owned())
            } else {
                Err("root cannot change to another user".to_owned())
            },
        }));
        guards
    }

    pub fn next_user(&self) -> Option<u32> {
        (self.drops_root == Some(true))
            .then(|| USERS.start + self.users.fetch_add(1, Ordering::Relaxed) % USERS.len() as u32)
    }

    pub fn confinement(&self, launch: &Launch, scratch: &Scratch, terminal: Option<&Path>) -> Result<Confinement> {
        let limits = &launch.limits;
        if let Some(device) = terminal {
            platform::give(device, scratch.user)?;
        }
        // These are backstops for the moments between two of the watchdog's looks, which names the fault.
        let own_tasks = 2 * limits.processes as u64;
        let tasks = if scratch.user.is_some() { own_tasks } else { self.other_tasks + own_tasks + 1024 };
        let mut backstops = vec![
            (Resource::Core, 0),
            (Resource::Nofile, MOST_OPEN_FILES),
            (Resource::Fsize, limits.disk_mb << 20),
            (Resource::Nproc, tasks),
        ];
        backstops.extend((!launch.is_sanitised).then_some((Resource::Data, (2 * limits.memory_mb + 1024) << 20)));
        backstops
            .extend(limits.total_seconds.is_finite().then(|| (Resource::Cpu, 2 * limits.total_seconds as u64 + 60)));
        let ruleset =
            if self.landlock > 0 { files::ruleset(&launch.readable, scratch.path(), terminal)? } else { None };
        let needs = launch.readable.iter().map(PathBuf::as_path).chain(scratch.path().parent());
        let keeps = match needs.filter(|_| scratch.user.is_some()).find_map(closed_to_others) {
            Some(closed) => Some(self.key_to(&closed)?),
            None => None,
        };
        let filter = self.filter.clone();
        let filters_signals = filter.is_some() && self.landlock < SIGNAL_SCOPE_VERSION;
        let signal_filter = filters_signals.then_some(syscalls::signals_to_self as _);
        Ok(Confinement {
            limits: backstops,
            user: scratch.user,
            keeps,
            ruleset,
            reads_own_map: launch.is_sanitised,
            filter,
            signal_filter,
        })
    }

    /// A capability that passes file permissions. Only Landlock, which it cannot pass, makes that safe.
    fn key_to(&self, closed: &Path) -> Result<CapabilitySet> {
        let key = [CapabilitySet::DAC_READ_SEARCH, CapabilitySet::DAC_OVERRIDE]
            .into_iter()
            .find(|key| self.capabilities.contains(*key));
        match key.filter(|_| {
            self.landlock > 0 && self.filter.is_some() && self.capabilities.contains(CapabilitySet::SETPCAP)
        }) {
            Some(key) => Ok(key),
            None => bail!(
                "programs run as an unprivileged user, who cannot enter {}. Move the JDK, interpreter or temporary folder out of it, or pass `--sandbox off`",
                closed.display()
            ),
        }
    }
}

/// The first part of `path` that other users may not pass.
fn closed_to_others(path: &Path) -> Option<PathBuf> {
    let closed = |path: &&Path| {
        fs::metadata(path).is_ok_and(|file| file.mode() & if file.is_dir() { 0o001 } else { 0o004 } == 0)
    };
    path.ancestors().filter(closed).last().map(Path::to_owned)
}

/// Whether this user namespace has all of [`USERS`].
fn is_mapped(map: &str) -> bool {
    let Ok(map) = fs::read_to_string(format!("/proc/self/{map}")) else { return true };
    map.lines().any(|line| {
        match line.split_whitespace().filter_map(|number| number.parse::<u64>().ok()).collect::<Vec<_>>()[..] {
            [first, _, count] => first <= USERS.start.into() && first + count >= USERS.end.into(),
            _ => false,
        }
    })
}
