//! Job objects and pipes.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io::{self, PipeWriter, Read, Write};
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{iter, mem, ptr, thread};

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetThreadTimes, OpenProcess, PROCESS_QUERY_INFORMATION,
    PROCESS_VM_READ, THREAD_QUERY_LIMITED_INFORMATION,
};

use super::{Ending, Received, Usage};
use crate::sandbox::guards::Confinement;

/// The longest wait for killed processes to let go of their files.
const LONGEST_DEATH: Duration = Duration::from_secs(2);
/// More than any limit on processes, which a longer list could only confirm.
const MOST_MEMBERS: usize = 1024;

// Win32's way to a process's threads is a snapshot of every thread on the machine, which is slow.
// SAFETY: these have been the functions' signatures since Windows Vista.
#[expect(unsafe_code)]
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
    fn NtGetNextThread(
        process: RawHandle,
        after: RawHandle,
        access: u32,
        attributes: u32,
        flags: u32,
        next: *mut RawHandle,
    ) -> i32;
}

pub fn is_root() -> bool {
    false
}

/// Each user has a temporary folder of their own.
pub fn is_mine(_file: &Metadata) -> bool {
    true
}

/// Here a program can read whatever the grader can, so links need no care.
pub fn open_below(folder: &Path, name: &str) -> io::Result<fs::File> {
    fs::File::open(folder.join(name))
}

/// Only the owner's right to write has a counterpart.
pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    let read_only = mode & 0o200 == 0;
    if permissions.readonly() == read_only {
        return Ok(());
    }
    permissions.set_readonly(read_only);
    fs::set_permissions(path, permissions)
}

pub fn give(_path: &Path, _user: Option<u32>) -> io::Result<()> {
    Ok(())
}

/// The same place by its 8.3 name, if it has one. `java.exe` garbles an argument that is outside
/// the system's code page, as a user's name may be.
#[expect(unsafe_code)]
pub fn plain_path(path: PathBuf) -> PathBuf {
    if path.as_os_str().is_ascii() {
        return path;
    }
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; 1024];
    // SAFETY: `long` ends with a null, and the pointer and the length describe `short`.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) } as usize;
    if (1..short.len()).contains(&length) {
        return OsString::from_wide(&short[..length]).into();
    }
    // It may not exist yet.
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => plain_path(parent.to_owned()).join(name),
        _ => path,
    }
}

/// A process in a job of its own, with all that it starts. The job dies with the grader.
pub struct ProcessTree {
    child: Child,
    job: OwnedHandle,
    /// At the last look.
    cpu: Duration,
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

#[expect(unsafe_code)]
impl ProcessTree {
    pub fn start(
        mut command: Command,
        _confinement: Confinement,
        _terminal: bool,
        _dies_with_thread: bool,
    ) -> io::Result<Self> {
        // SAFETY: both arguments may be null.
        let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        succeeded(i32::from(!job.is_null()))?;
        // SAFETY: the handle is valid, and nothing else owns it.
        let job = unsafe { OwnedHandle::from_raw_handle(job) };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the pointer and the size describe the structure that this information class takes.
        succeeded(unsafe {
            SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size,
            )
        })?;
        // In its own group it does not get the user's Ctrl-C, which would look like a crash.
        // Suspended, it can start nothing before it is in the job.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED).spawn()?;
        let tree = Self { child, job, cpu: Duration::ZERO };
        // SAFETY: both handles are open.
        succeeded(unsafe { AssignProcessToJobObject(tree.job.as_raw_handle(), tree.child.as_raw_handle()) })?;
        // SAFETY: the handle is open.
        let status = unsafe { NtResumeProcess(tree.child.as_raw_handle()) };
        if status < 0 {
            return Err(io::Error::other(format!("the process cannot be resumed (status {status:#x})")));
        }
        Ok(tree)
    }

    fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.child.kill();
    }

    /// The ids of the job's live processes, orphans included.
    fn members(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the ids.
        #[repr(C)]
        struct List {
            _assigned: u32,
            listed: u32,
            ids: [usize; MOST_MEMBERS],
        }
        let mut list = List { _assigned: 0, listed: 0, ids: [0; MOST_MEMBERS] };
        // SAFETY: the pointer and the size describe the structure that this information class fills.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                JobObjectBasicProcessIdList,
                (&raw mut list).cast(),
                size_of::<List>() as u32,
                ptr::null_mut(),
            )
        };
        list.ids.iter().take(list.listed as usize).map(|id| *id as u32).collect()
    }
}

impl ProcessTree {
    pub fn take_pipes(&mut self) -> Option<(ChildStdin, Inflow, Inflow)> {
        Some((self.child.stdin.take()?, Inflow::new(self.child.stdout.take()?), Inflow::new(self.child.stderr.take()?)))
    }

    pub fn usage(&mut self) -> Usage {
        let mut usage = Usage::default();
        for process in self.members().into_iter().filter_map(JobProcess::open) {
            usage.memory += process.memory();
            for cpu in process.thread_times() {
                usage.cpu += cpu;
                usage.tasks += 1;
            }
        }
        usage.running = usage.cpu != mem::replace(&mut self.cpu, usage.cpu);
        usage
    }

    /// Only hosts that fork are asked, and there are none here.
    pub fn is_childless(&mut self) -> bool {
        self.members().len() <= 1
    }

    pub fn kill_children(&mut self) {
        self.kill();
    }

    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        Ok(self.child.try_wait()?.map(|status| match status.code().unwrap_or(0) {
            code if code as u32 >> 28 == 0xc => Ending::Signal("a Windows exception", ""),
            code => Ending::Status(code),
        }))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
        // The scratch folder cannot be removed while a dying process is still in it.
        let killed = Instant::now();
        while !self.members().is_empty() && killed.elapsed() < LONGEST_DEATH {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// A process in a job.
struct JobProcess(OwnedHandle);

#[expect(unsafe_code)]
impl JobProcess {
    fn open(id: u32) -> Option<Self> {
        // SAFETY: it takes no pointer.
        let handle = unsafe { OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, id) };
        // SAFETY: the handle is valid, and nothing else owns it.
        (!handle.is_null()).then(|| Self(unsafe { OwnedHandle::from_raw_handle(handle) }))
    }

    /// Resident bytes.
    fn memory(&self) -> u64 {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the pointer and the size describe the structure.
        unsafe { K32GetProcessMemoryInfo(self.0.as_raw_handle(), &raw mut counters, size) };
        counters.WorkingSetSize as u64
    }

    /// The CPU time of each thread. Threads count against the limit on processes anyway, and
    /// under Wine, where this code is tested, a process's own total is wrong.
    fn thread_times(&self) -> impl Iterator<Item = Duration> {
        let after = |thread: RawHandle| {
            let mut next = ptr::null_mut();
            // SAFETY: the process's handle is open, the thread's is open or null, and `next` is writable.
            let status = unsafe {
                NtGetNextThread(self.0.as_raw_handle(), thread, THREAD_QUERY_LIMITED_INFORMATION, 0, 0, &raw mut next)
            };
            // SAFETY: on success the handle is valid, and nothing else owns it.
            (status == 0).then(|| unsafe { OwnedHandle::from_raw_handle(next) })
        };
        iter::successors(after(ptr::null_mut()), move |thread| after(thread.as_raw_handle())).map(|thread| {
            let [mut born, mut died, mut kernel, mut user] = [FILETIME::default(); 4];
            // SAFETY: the handle is open, and all four are writable.
            unsafe {
                GetThreadTimes(thread.as_raw_handle(), &raw mut born, &raw mut died, &raw mut kernel, &raw mut user)
            };
            let ticks = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
            Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
        })
    }
}

/// An anonymous pipe cannot be polled, so a thread reads it.
pub struct Inflow(Receiver<Vec<u8>>);

impl Inflow {
    pub fn new(mut source: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while source.read(&mut buffer).is_ok_and(|count| count > 0 && sender.send(buffer[..count].to_vec()).is_ok())
            {
            }
        });
        Self(receiver)
    }

    /// Appends what arrives within `patience`.
    pub fn read(&mut self, into: &mut Vec<u8>, patience: Duration) -> io::Result<Received> {
        Ok(match self.0.recv_timeout(patience).map(|bytes| into.extend(bytes)) {
            Ok(()) => Received::Bytes,
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::Closed,
        })
    }
}

/// Plain pipes: a pseudo-console would redraw the output rather than pass it on.
pub struct Terminal {
    pub screen: Inflow,
    keyboard: Option<PipeWriter>,
}

impl Terminal {
    pub fn open() -> io::Result<(Self, [Stdio; 3])> {
        let ((stdin, keyboard), (screen, stdout)) = (io::pipe()?, io::pipe()?);
        Ok((
            Self { screen: Inflow::new(screen), keyboard: Some(keyboard) },
            [stdin.into(), stdout.try_clone()?.into(), stdout.into()],
        ))
    }

    pub fn device(&self) -> Option<&Path> {
        None
    }

    pub fn type_line(&mut self, line: &str) -> io::Result<()> {
        self.type_unfinished(&format!("{line}\r\n"))
    }

    pub fn type_unfinished(&mut self, text: &str) -> io::Result<()> {
        let Some(keyboard) = &mut self.keyboard else { return Ok(()) };
        match keyboard.write_all(text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written,
        }
    }

    pub fn end_input(&mut self) -> io::Result<()> {
        self.keyboard = None;
        Ok(())
    }

    pub fn is_awaited(&self, _tree: &mut ProcessTree) -> io::Result<Option<bool>> {
        Ok(None)
    }
}

/// Windows has no signals.
pub fn ending_by(signal: i32) -> Ending {
    Ending::Status(signal)
}
