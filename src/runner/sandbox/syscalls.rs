//! The seccomp filter: closes the ways out that Landlock leaves open.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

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
    SYS_truncate,
    SYS_open_by_handle_at,
    SYS_inotify_add_watch,
    SYS_fanotify_init,
];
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
const SIGNALS: &[i64] =
    &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_pidfd_send_signal, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];

/// Calls from `fchmodat2` on are newer than this list, and the x32 numbers lie far above.
/// They all get ENOSYS, for which libraries have a fallback.
const FIRST_UNKNOWN_CALL: u32 = 452;
const F_SETOWN_EX: u64 = 15;
const FIOSETOWN: u64 = 0x8901;
const SIOCSPGRP: u64 = 0x8902;

/// With `signals_scoped`, Landlock keeps signals inside the sandbox, so a program may signal itself.
pub fn filter(signals_scoped: bool) -> Result<BpfProgram> {
    let signals = if signals_scoped { &[] } else { SIGNALS };
    let always = [NETWORK, PROCESSES, METADATA, OLD_METADATA, HIDDEN_STORAGE, KERNEL, signals].concat();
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
    for (call, argument, test, value) in by_argument {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
        denied.entry(call).or_default().push(SeccompRule::new(vec![condition])?);
    }
    let filter = SeccompFilter::new(
        denied,
        SeccompAction::Allow,
        SeccompAction::Errno(EPERM as u32),
        std::env::consts::ARCH.try_into()?,
    )?;
    let instruction = |code: u32, jt: u8, jf: u8, k: u32| sock_filter { code: code as u16, jt, jf, k };
    // seccompiler has no ranges. clone3 is refused too, since a filter cannot read its flags.
    let mut program = vec![
        instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0, 0),
        instruction(BPF_JMP | BPF_JEQ | BPF_K, 1, 0, SYS_clone3 as u32),
        instruction(BPF_JMP | BPF_JGE | BPF_K, 0, 1, FIRST_UNKNOWN_CALL),
        instruction(BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | ENOSYS as u32),
    ];
    program.extend(BpfProgram::try_from(filter)?);
    Ok(program)
}
