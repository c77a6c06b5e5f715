//! Process groups, pipes and pseudo-terminals.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes};

use super::inspect::Inspector;
use super::{Ending, Received, Usage};
use crate::sandbox::guards::Confinement;

const LONGEST_BUSY: Duration = Duration::from_secs(5);

pub fn is_root() -> bool {
    process::geteuid().is_root()
}

pub fn is_mine(file: &Metadata) -> bool {
    file.uid() == process::geteuid().as_raw()
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}

/// Makes a file the property of `user`, if there is one.
pub fn give(path: &Path, user: Option<u32>) -> io::Result<()> {
    user.map_or(Ok(()), |_| std::os::unix::fs::lchown(path, user, user))
}

/// Opens a relative path for reading, through no link and without waiting for a pipe's writer.
pub fn open_below(folder: &Path, name: &str) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let step = |at: File, part: &str| Ok(rustix::fs::openat(at, part, flags, Mode::empty())?.into());
    name.split('/').try_fold(File::open(folder)?, step)
}

pub fn plain_path(path: PathBuf) -> PathBuf {
    path
}

/// A process in a session of its own, with all that it starts.
pub struct ProcessTree {
    child: Child,
    inspector: Inspector,
}

impl ProcessTree {
    #[expect(unsafe_code)]
    pub fn start(
        mut command: Command,
        confinement: Confinement,
        terminal: bool,
        dies_with_thread: bool,
    ) -> io::Result<Self> {
        // Orphans then come to the grader, and not to an init that may never reap them.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        let prepare = move || {
            process::setsid()?;
            if terminal {
                process::ioctl_tiocsctty(rustix::stdio::stdin())?;
            }
            confinement.apply(dies_with_thread)
        };
        // SAFETY: between fork and exec the closure only makes system calls; it neither allocates nor locks.
        unsafe { command.pre_exec(prepare) };
        let began = Instant::now();
        let child = loop {
            match command.spawn() {
                // Until its own exec, another thread's child still has open what we have just written.
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy && began.elapsed() < LONGEST_BUSY => {
                    std::thread::sleep(Duration::from_millis(1));
                }
                child => break child?,
            }
        };
        Ok(Self { inspector: Inspector::new(child.id()), child })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, Inflow, Inflow)> {
        Some((self.child.stdin.take()?, Inflow::new(self.child.stdout.take()?), Inflow::new(self.child.stderr.take()?)))
    }

    pub fn usage(&mut self) -> Usage {
        self.inspector.usage()
    }

    pub fn is_childless(&mut self) -> bool {
        self.inspector.children().is_empty()
    }

    pub fn kill_children(&mut self) {
        for pid in self.inspector.children().into_iter().filter_map(|pid| Pid::from_raw(pid as i32)) {
            let _ = process::kill_process(pid, Signal::KILL);
        }
    }

    /// Leaves the process unreaped, so that its id stays ours until the tree is killed.
    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let Some(status) = process::waitid(WaitId::Pid(Pid::from_child(&self.child)), options)? else {
            return Ok(None);
        };
        Ok(Some(match status.terminating_signal() {
            None => Ending::Status(status.exit_status().unwrap_or(0)),
            Some(signal) => ending_by(signal),
        }))
    }
}

pub fn ending_by(signal: i32) -> Ending {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => Ending::Signal("SIGSEGV", "it used memory that is not its own"),
        libc::SIGFPE => Ending::Signal("SIGFPE", "it divided by zero"),
        libc::SIGABRT => Ending::Signal("SIGABRT", "it aborted"),
        libc::SIGXFSZ => Ending::Signal("SIGXFSZ", "it wrote too large a file"),
        libc::SIGVTALRM => Ending::Signal("SIGVTALRM", "its timer ran out"),
        libc::SIGKILL => Ending::Signal("SIGKILL", "it was killed"),
        _ => Ending::Signal("a signal", ""),
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.child);
        // Stopped first, so that nothing forks or is orphaned while the descendants are listed.
        let _ = process::kill_process_group(group, Signal::STOP);
        let members: Vec<Pid> =
            self.inspector.members().into_iter().filter_map(|pid| Pid::from_raw(pid as i32)).collect();
        for pid in &members {
            let _ = process::kill_process(*pid, Signal::KILL);
        }
        let _ = process::kill_process_group(group, Signal::KILL);
        let _ = self.child.wait();
        // Until they are reaped, the dead still count against the next run's limit on processes.
        while process::waitpgid(group, WaitOptions::empty()).is_ok() {}
    }
}

fn has_input(fd: &OwnedFd, patience: Duration) -> io::Result<bool> {
    let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
    match poll(&mut [PollFd::new(fd, PollFlags::IN)], Some(&timeout)) {
        Err(Errno::INTR) => Ok(false),
        ready => Ok(ready? > 0),
    }
}

pub struct Inflow(OwnedFd);

impl Inflow {
    pub fn new(source: impl Into<OwnedFd>) -> Self {
        Self(source.into())
    }

    /// Appends what arrives within `patience`.
    pub fn read(&mut self, into: &mut Vec<u8>, patience: Duration) -> io::Result<Received> {
        if !has_input(&self.0, patience)? {
            return Ok(Received::Nothing);
        }
        into.reserve(1 << 14);
        match rustix::io::read(&self.0, rustix::buffer::spare_capacity(into)) {
            Ok(0) | Err(Errno::IO) => Ok(Received::Closed),
            Ok(_) => Ok(Received::Bytes),
            Err(Errno::INTR | Errno::AGAIN) => Ok(Received::Nothing),
            Err(error) => Err(error.into()),
        }
    }
}

/// A pseudo-terminal, since C's prompts never leave a pipe's buffer.
pub struct Terminal {
    pub screen: Inflow,
    keyboard: File,
    /// The program's end, opened apart from the program's own so that it can be non-blocking.
    probe: OwnedFd,
    device: PathBuf,
}

impl Terminal {
    pub fn open() -> io::Result<(Self, [Stdio; 3])> {
        #[cfg(target_os = "linux")]
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
        #[cfg(not(target_os = "linux"))]
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)
            .inspect(|fd| _ = rustix::io::fcntl_setfd(fd, rustix::io::FdFlags::CLOEXEC))?;
        pty::grantpt(&master)?;
        pty::unlockpt(&master)?;
        let device = PathBuf::from(OsStr::from_bytes(pty::ptsname(&master, Vec::new())?.as_bytes()));
        let open = |flags: OFlags| {
            rustix::fs::open(&device, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC | flags, Mode::empty())
        };
        let (slave, probe) = (open(OFlags::empty())?, open(OFlags::NONBLOCK)?);
        // The transcript adds what is typed, and output should arrive as it was written.
        let mut modes = termios::tcgetattr(&slave)?;
        modes.local_modes.remove(LocalModes::ECHO);
        modes.output_modes.remove(OutputModes::OPOST);
        termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;
        let stdio = [slave.try_clone()?.into(), slave.try_clone()?.into(), slave.into()];
        Ok((Self { keyboard: master.try_clone()?.into(), screen: Inflow(master), probe, device }, stdio))
    }

    pub fn device(&self) -> Option<&Path> {
        Some(&self.device)
    }

    pub fn type_line(&mut self, line: &str) -> io::Result<()> {
        self.keyboard.write_all(format!("{line}\n").as_bytes())
    }

    /// Ctrl-D after text passes the text on, with no line break.
    pub fn type_unfinished(&mut self, text: &str) -> io::Result<()> {
        self.keyboard.write_all(format!("{text}\x04").as_bytes())
    }

    pub fn end_input(&mut self) -> io::Result<()> {
        self.keyboard.write_all(b"\x04")
    }

    /// Whether the program has read all that was typed and waits for more. `None` if the system cannot tell.
    pub fn is_awaited(&self, tree: &mut ProcessTree) -> io::Result<Option<bool>> {
        // Polling also makes the kernel deliver any input that is still on its way.
        if has_input(&self.probe, Duration::ZERO)? {
            return Ok(Some(false));
        }
        Ok(tree.inspector.reads(&self.device, &self.probe))
    }
}
