//! The seccomp filter: closes the ways out that Landlock leaves open.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

use crate::sandbox::platform::confine::SignalFilter;

const NETWORK: &[i64] = &[SYS_socket, SYS_connect, SYS_bind, SYS_listen, SYS_io_uring_setup];
/// Leaving the process group that is killed at the end, and reaching into other processes.
const PROCESSES: &[i64] = &[
    SYS_setsid,
    SYS_setpgid,
    SYS_ptrace,
    SYS_process_vm_readv,
    SYS_process_vm_writev,
    SYS_pidfd_getfd,
    SYS_setpriority,
    SYS_ioprio_set,
    SYS_sched_setscheduler,
    SYS_sched_setparam,
    SYS_sched_setattr,
    SYS_sched_setaffinity,
];
/// Landlock guards a file's contents, but not its permissions, owner, times or attributes.
/// Copying a file sets them, so these calls succeed, and do nothing.
const METADATA: &[i64] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_fsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_fremovexattr,
];
const UNGUARDED_FILES: &[i64] = &[SYS_truncate, SYS_open_by_handle_at, SYS_inotify_add_watch, SYS_fanotify_init];
#[cfg(target_arch = "x86_64")]
const OLD_METADATA: &[i64] = &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA: &[i64] = &[];
/// Memory and disk that the watchdog cannot see, or that outlives the program.
const HIDDEN_STORAGE: &[i64] = &[
    SYS_memfd_create,
    SYS_fallocate,
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_semget,
    SYS_semctl,
    SYS_semop,
    SYS_semtimedop,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_add_key,
    SYS_keyctl,
    SYS_request_key,
];
const KERNEL: &[i64] = &[SYS_unshare, SYS_setns, SYS_mount, SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog];
/// Ways to send a signal that a program has no need of. `signals_to_self` sees to the usual ones.
const RARE_SIGNALS: &[i64] = &[SYS_pidfd_send_signal, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
/// The calls that open a file, each with the place of its flags.
#[cfg(target_arch = "x86_64")]
const OPENS: &[(i64, u8)] = &[(SYS_open, 1), (SYS_openat, 2)];
#[cfg(not(target_arch = "x86_64"))]
const OPENS: &[(i64, u8)] = &[(SYS_openat, 2)];

/// Calls from `fchmodat2` on are newer than this list, and the x32 numbers lie far above.
/// They all get ENOSYS, for which libraries have a fallback.
const FIRST_UNKNOWN_CALL: u32 = 452;
/// musl's `O_ACCMODE` holds `O_PATH` too.
const ACCESS_MODE: u64 = 3;
const CALL_NUMBER: usize = std::mem::offset_of!(seccomp_data, nr);
/// Its low half, on the little-endian machines that seccompiler knows.
const FIRST_ARGUMENT: usize = std::mem::offset_of!(seccomp_data, args);
const F_SETOWN_EX: u64 = 15;
const FIOSETOWN: u64 = 0x8901;
const SIOCSPGRP: u64 = 0x8902;

/// With `signals_scoped`, Landlock keeps signals inside the sandbox, so the filter need not.
pub fn filter(signals_scoped: bool) -> Result<BpfProgram> {
    let signals = if signals_scoped { &[] } else { RARE_SIGNALS };
    let always = [NETWORK, PROCESSES, UNGUARDED_FILES, HIDDEN_STORAGE, KERNEL, signals].concat();
    let mut denied: BTreeMap<i64, Vec<SeccompRule>> = always.into_iter().map(|call| (call, Vec::new())).collect();
    let by_argument: [(i64, u8, SeccompCmpOp, u64); 13] = [
        // A datagram pair could send to any named socket.
        (SYS_socketpair, 1, MaskedEq(SOCK_DGRAM as u64), SOCK_DGRAM as u64),
        (SYS_prlimit64, 0, Ne, 0),
        (SYS_prctl, 0, Eq, PR_SET_CHILD_SUBREAPER as u64),
        (SYS_prctl, 0, Eq, PR_SET_PDEATHSIG as u64),
        (SYS_clone, 0, MaskedEq(CLONE_NEWUSER as u64), CLONE_NEWUSER as u64),
        (SYS_clone, 0, MaskedEq(CLONE_PARENT as u64), CLONE_PARENT as u64),
        // These make the kernel send a signal on the program's behalf.
        (SYS_fcntl, 1, Eq, F_SETOWN as u64),
        (SYS_fcntl, 1, Eq, F_SETOWN_EX),
        (SYS_ioctl, 1, Eq, FIOSETOWN),
        (SYS_ioctl, 1, Eq, SIOCSPGRP),
        (SYS_ioctl, 1, Eq, TIOCSTI as _),
        (SYS_ioctl, 1, Eq, TIOCLINUX as _),
        (SYS_ioctl, 1, Eq, FS_IOC_SETFLAGS as _),
    ];
    // Landlock checks an open by its access mode, and before ABI 3 not for truncation. So `O_RDONLY | O_TRUNC`
    // would empty any file that may be read, and mode 3, which neither reads nor writes, any file at all.
    let unchecked_opens = OPENS.iter().flat_map(|&(call, flags)| {
        let truncate = O_TRUNC as u64;
        [(call, flags, MaskedEq(ACCESS_MODE | truncate), truncate), (call, flags, MaskedEq(ACCESS_MODE), ACCESS_MODE)]
    });
    for (call, argument, test, value) in by_argument.into_iter().chain(unchecked_opens) {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
        denied.entry(call).or_default().push(SeccompRule::new(vec![condition])?);
    }
    let filter = SeccompFilter::new(
        denied,
        SeccompAction::Allow,
        SeccompAction::Errno(EPERM as u32),
        std::env::consts::ARCH.try_into()?,
    )?;
    // seccompiler has no ranges. clone3 and openat2 are refused too, since a filter cannot read their flags.
    let mut program = vec![
        load(CALL_NUMBER),
        skip_if(BPF_JEQ, SYS_clone3 as u32, 2, 0),
        skip_if(BPF_JEQ, SYS_openat2 as u32, 1, 0),
        skip_if(BPF_JGE, FIRST_UNKNOWN_CALL, 0, 1),
        answer(SECCOMP_RET_ERRNO | ENOSYS as u32),
    ];
    for call in METADATA.iter().chain(OLD_METADATA) {
        program.extend([skip_if(BPF_JEQ, *call as u32, 0, 1), answer(SECCOMP_RET_ERRNO)]);
    }
    program.extend(BpfProgram::try_from(filter)?);
    Ok(program)
}

/// A second filter, for where Landlock does not scope signals. `abort()` has to signal its own process,
/// whose id is known only after the fork, so this allocates nothing.
pub fn signals_to_self(process: u32) -> SignalFilter {
    [
        load(CALL_NUMBER),
        skip_if(BPF_JEQ, SYS_kill as u32, 2, 0),
        skip_if(BPF_JEQ, SYS_tkill as u32, 1, 0),
        skip_if(BPF_JEQ, SYS_tgkill as u32, 0, 3),
        load(FIRST_ARGUMENT),
        skip_if(BPF_JEQ, process, 1, 0),
        // 0 is its own process group.
        skip_if(BPF_JEQ, 0, 0, 1),
        answer(SECCOMP_RET_ALLOW),
        answer(SECCOMP_RET_ERRNO | EPERM as u32),
    ]
}

fn load(offset: usize) -> sock_filter {
    sock_filter { code: (BPF_LD | BPF_W | BPF_ABS) as u16, jt: 0, jf: 0, k: offset as u32 }
}

fn skip_if(test: u32, value: u32, then: u8, otherwise: u8) -> sock_filter {
    sock_filter { code: (BPF_JMP | test | BPF_K) as u16, jt: then, jf: otherwise, k: value }
}

fn answer(action: u32) -> sock_filter {
    sock_filter { code: (BPF_RET | BPF_K) as u16, jt: 0, jf: 0, k: action }
}
