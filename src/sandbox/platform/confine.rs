//! The system calls that confine a child on Linux. They run between fork and exec, so nothing
//! here may allocate; `sandbox/` decides on the policy beforehand.

use std::io;
use std::os::fd::{AsRawFd, IntoRawFd, OwnedFd};
use std::sync::Arc;

use rustix::fs::{self, Mode, OFlags};
use rustix::process::{self, Resource, Rlimit, Signal};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets, Gid, Uid};
use seccompiler::{BpfProgram, sock_filter};

pub type SignalFilter = [sock_filter; 9];

#[derive(Default)]
pub struct Confinement {
    pub limits: Vec<(Resource, u64)>,
    pub user: Option<u32>,
    /// What the dropped user keeps, to reach a toolchain inside root's home.
    pub keeps: Option<CapabilitySet>,
    pub ruleset: Option<OwnedFd>,
    pub reads_own_map: bool,
    pub filter: Option<Arc<BpfProgram>>,
    /// Makes a further filter from the child's process id.
    pub signal_filter: Option<fn(u32) -> SignalFilter>,
}

impl Confinement {
    pub fn apply(&self, dies_with_thread: bool) -> io::Result<()> {
        // Orphans then stay in the tree, where they are counted and killed.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        if let Some(user) = self.user {
            self.become_user(user)?;
        }
        // After the change of user, which would clear it.
        if dies_with_thread {
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
        }
        for &(resource, most) in &self.limits {
            let most = Some(process::getrlimit(resource).maximum.map_or(most, |allowed| allowed.min(most)));
            process::setrlimit(resource, Rlimit { current: most, maximum: most })?;
        }
        if self.ruleset.is_some() || self.filter.is_some() || self.user.is_some() {
            thread::set_no_new_privs(true)?;
            close_inherited();
        }
        if let Some(ruleset) = &self.ruleset {
            if self.reads_own_map {
                allow_own_map(ruleset);
            }
            enter_landlock(ruleset)?;
        }
        let signal_filter = self.signal_filter.map(|make| make(std::process::id()));
        let filters = [self.filter.as_deref().map(Vec::as_slice), signal_filter.as_ref().map(|filter| &filter[..])];
        for filter in filters.into_iter().flatten() {
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }

    fn become_user(&self, user: u32) -> io::Result<()> {
        if self.keeps.is_some() {
            // Without this, both setuid() and access() would drop the capability.
            thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
        }
        let (uid, gid) = (Uid::from_raw(user), Gid::from_raw(user));
        thread::set_thread_groups(&[])?;
        thread::set_thread_res_gid(gid, gid, gid)?;
        thread::set_thread_res_uid(uid, uid, uid)?;
        if let Some(kept) = self.keeps {
            thread::set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable: kept })?;
            thread::configure_capability_in_ambient_set(kept, true)?;
        }
        Ok(())
    }
}

/// Files that the grader's own parent left open must not reach the program.
#[expect(unsafe_code)]
fn close_inherited() {
    // SAFETY: takes no pointers, and only marks descriptors to be closed at exec.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
}

/// The file exists only once the process does. If this fails, the sanitizer says that it cannot start.
#[expect(unsafe_code)]
fn allow_own_map(ruleset: &OwnedFd) {
    const PATH_BENEATH: u32 = 1;
    const READ_FILE: u64 = 1 << 2;
    #[repr(C, packed)]
    struct Rule(u64, i32);

    let Ok(map) = fs::open(c"/proc/self/maps", OFlags::PATH, Mode::empty()) else { return };
    // It stays open, or /proc could make a new file that the rule is not for.
    let rule = Rule(READ_FILE, map.into_raw_fd());
    // SAFETY: `rule` has the layout of `landlock_path_beneath_attr`, and outlives the call.
    unsafe { libc::syscall(libc::SYS_landlock_add_rule, ruleset.as_raw_fd(), PATH_BENEATH, &raw const rule, 0) };
}

/// The `landlock` crate's own call consumes its ruleset and may allocate.
#[expect(unsafe_code)]
fn enter_landlock(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: takes no pointers, and the descriptor is open.
    let result = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// The kernel's Landlock ABI version, or 0.
#[expect(unsafe_code)]
pub fn landlock_version() -> i64 {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the kernel expects a null pointer and a size of 0.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, std::ptr::null::<u8>(), 0usize, ASK_VERSION) }.max(0)
}
