//! Looks at a process tree through Linux's /proc.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io};

use super::Usage;

/// Enough to show that any limit is passed; a fork bomb need not be listed to its end.
const MOST_PROCESSES: usize = 5000;
/// In a `syscall` file: a number, six arguments and two addresses.
const LONGEST_CALL: usize = 256;

#[cfg(target_arch = "x86_64")]
const OLD_CALLS: [i64; 3] = [libc::SYS_select, libc::SYS_poll, libc::SYS_epoll_wait];
#[cfg(not(target_arch = "x86_64"))]
const OLD_CALLS: [i64; 3] = [-2; 3];

static LISTS_CHILDREN: LazyLock<bool> = LazyLock::new(|| Path::new("/proc/thread-self/children").exists());

/// The fields of a `stat` file from the state on.
struct Stat(String);

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let text = String::from_utf8_lossy(&fs::read(format!("{folder}/stat")).ok()?).into_owned();
        Some(Self(text.rsplit_once(") ")?.1.to_owned()))
    }

    /// Numbered as in proc(5).
    fn field(&self, number: usize) -> u64 {
        self.0.split(' ').nth(number - 3).and_then(|field| field.parse().ok()).unwrap_or(0)
    }

    fn is_running(&self) -> bool {
        self.0.starts_with(['R', 'D'])
    }
}

fn numbered(folder: &str) -> impl Iterator<Item = u32> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn threads(pid: u32) -> impl Iterator<Item = String> {
    numbered(&format!("/proc/{pid}/task")).map(move |thread| format!("/proc/{pid}/task/{thread}"))
}

pub struct Inspector {
    root: u32,
    /// The process that was last seen to read.
    reader: u32,
    /// Its `syscall` file, which is looked at after every line.
    readers_call: Option<File>,
    /// The latest look went no further than that process.
    has_glanced: bool,
}

impl Inspector {
    pub fn new(root: u32) -> Self {
        Self { root, reader: root, readers_call: None, has_glanced: false }
    }

    /// The root is a subreaper, so orphans stay in its tree.
    pub fn members(&self) -> Vec<u32> {
        if !*LISTS_CHILDREN {
            let in_session = |pid: &u32| {
                Stat::read(&format!("/proc/{pid}")).is_some_and(|stat| stat.field(6) == u64::from(self.root))
            };
            return numbered("/proc").filter(in_session).collect();
        }
        let (mut members, mut next) = (vec![self.root], 0);
        while let Some(&pid) = members.get(next).filter(|_| members.len() < MOST_PROCESSES) {
            for children in threads(pid).filter_map(|thread| fs::read_to_string(format!("{thread}/children")).ok()) {
                members.extend(children.split_whitespace().filter_map(|child| child.parse::<u32>().ok()));
            }
            next += 1;
        }
        members
    }

    /// Of a root that has one thread.
    pub fn children(&self) -> Vec<u32> {
        match fs::read_to_string(format!("/proc/{0}/task/{0}/children", self.root)) {
            Ok(children) => children.split_whitespace().filter_map(|child| child.parse().ok()).collect(),
            Err(_) => self.members().into_iter().filter(|pid| *pid != self.root).collect(),
        }
    }

    pub fn usage(&mut self) -> Usage {
        let (mut usage, mut ticks) = (Usage::default(), 0);
        for pid in self.members() {
            let Some(stat) = Stat::read(&format!("/proc/{pid}")) else { continue };
            ticks += (14..=17).map(|field| stat.field(field)).sum::<u64>();
            usage.tasks += stat.field(20) as usize;
            usage.memory += stat.field(24) * rustix::param::page_size() as u64;
            usage.running =
                usage.running || threads(pid).any(|thread| Stat::read(&thread).is_some_and(|stat| stat.is_running()));
        }
        Usage { cpu: Duration::from_secs_f64(ticks as f64 / rustix::param::clock_ticks_per_second() as f64), ..usage }
    }

    /// Whether the program is blocked on the terminal.
    pub fn reads(&mut self, device: &Path, probe: &OwnedFd) -> Option<bool> {
        // A reader that prints elsewhere feeds a pipeline, whose other end may still be at work.
        let feeds = |reader: u32| fs::read_link(format!("/proc/{reader}/fd/1")).is_ok_and(|file| file != device);
        let mut call = [0; LONGEST_CALL];
        let length = self.readers_call.as_ref().and_then(|file| file.read_at(&mut call, 0).ok()).unwrap_or(0);
        let wait = wait_of(self.reader, &String::from_utf8_lossy(&call[..length]), device);
        if matches!(wait, Wait::Read) && !feeds(self.reader) {
            self.has_glanced = false;
            return Some(true);
        }
        // A reader that is busy or has just ended is most often soon heard from, so the whole tree can wait for the next look.
        let is_on_its_way = self.readers_call.is_some() && (length == 0 || call.starts_with(b"running"));
        self.has_glanced = is_on_its_way && !self.has_glanced;
        if self.has_glanced {
            return Some(false);
        }

        let members = self.members();
        let running = |pid: u32| threads(pid).any(|thread| Stat::read(&thread).is_some_and(|stat| stat.is_running()));
        let (mut reader, mut asleep) = (None, false);
        for &pid in &members {
            for thread in threads(pid) {
                match fs::read_to_string(format!("{thread}/syscall")).map(|call| wait_of(pid, &call, device)) {
                    Ok(Wait::Read) => reader = Some(pid),
                    Ok(Wait::Poll) if !running(pid) => reader = Some(pid),
                    Ok(Wait::Sleep) => asleep = true,
                    Ok(_) => {}
                    Err(_) if !Path::new(&thread).exists() => return Some(false),
                    Err(_) if Stat::read(&thread).is_none_or(|stat| stat.0.starts_with(['Z', 'X'])) => {}
                    // Another user's calls are hidden without CAP_SYS_PTRACE, as in Docker.
                    Err(error) => return holds_read_lock(probe, &error, || members.iter().any(|pid| running(*pid))),
                }
            }
        }
        if let Some(reader) = reader {
            (self.reader, self.readers_call) = (reader, File::open(format!("/proc/{reader}/syscall")).ok());
        }
        let others_rest =
            |reader: u32| members.len() == 1 || !asleep && members.iter().all(|pid| *pid == reader || !running(*pid));
        Some(reader.is_some_and(|reader| !feeds(reader) || others_rest(reader)))
    }
}

/// A blocked reader holds the terminal's read lock, so a non-blocking read of no bytes fails.
fn holds_read_lock(probe: &OwnedFd, hidden: &io::Error, running: impl Fn() -> bool) -> Option<bool> {
    if running() {
        return Some(false);
    }
    let locked = rustix::io::read(probe, &mut [0u8; 0]) == Err(rustix::io::Errno::AGAIN);
    (locked && hidden.kind() == io::ErrorKind::PermissionDenied).then_some(true)
}

enum Wait {
    Read,
    /// On several things, of which the terminal may be one.
    Poll,
    Sleep,
    Other,
}

/// Reads a `syscall` file: the call's number, then its arguments in hexadecimal.
fn wait_of(pid: u32, call: &str, device: &Path) -> Wait {
    let mut words = call.split_whitespace();
    let number = words.next().and_then(|number| number.parse::<i64>().ok()).unwrap_or(-1);
    let mut argument =
        || words.next().and_then(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16).ok()).unwrap_or(0);
    let (first, second) = (argument(), argument());
    let is_terminal = |fd: &str| {
        fs::read_link(format!("/proc/{pid}/fd/{fd}")).is_ok_and(|file| file == device || file == Path::new("/dev/tty"))
    };
    let watches_terminal = || {
        let watched = fs::read_to_string(format!("/proc/{pid}/fdinfo/{first}")).unwrap_or_default();
        watched.lines().filter_map(|line| line.strip_prefix("tfd:")?.split_whitespace().next()).any(is_terminal)
    };
    let [select, poll, epoll_wait] = OLD_CALLS;
    let any_of = |calls: [i64; 2]| calls.contains(&number);
    if any_of([libc::SYS_read, libc::SYS_readv]) && is_terminal(&first.to_string()) {
        Wait::Read
    } else if (any_of([libc::SYS_pselect6, select]) && first == 1)
        || (any_of([libc::SYS_ppoll, poll]) && second == 1)
        || (any_of([libc::SYS_epoll_pwait, epoll_wait]) && watches_terminal())
    {
        Wait::Poll
    } else if any_of([libc::SYS_nanosleep, libc::SYS_clock_nanosleep]) {
        Wait::Sleep
    } else {
        Wait::Other
    }
}
