//! Job objects and pipes.

use std::fs::Metadata;
use std::io::{self, PipeWriter, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use super::inspect::Inspector;
use super::{Ending, Received, Usage};
use crate::runner::sandbox::Confinement;

pub fn is_root() -> bool {
    false
}

/// Each user has a temporary folder of their own.
pub fn is_mine(_file: &Metadata) -> bool {
    true
}

pub fn set_mode(_path: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}

pub fn give(_path: &Path, _user: Option<u32>) -> io::Result<()> {
    Ok(())
}

/// A process in a job of its own, with all that it starts. The job dies with the grader.
pub struct Tree {
    child: Child,
    job: OwnedHandle,
    inspector: Inspector,
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

#[expect(unsafe_code)]
impl Tree {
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
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        let mut tree = Self { inspector: Inspector::new(child.id()), child, job };
        // SAFETY: both handles are open.
        let assigned =
            succeeded(unsafe { AssignProcessToJobObject(tree.job.as_raw_handle(), tree.child.as_raw_handle()) });
        if tree.ending()?.is_none() {
            assigned?;
        }
        Ok(tree)
    }

    fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.child.kill();
    }
}

impl Tree {
    pub fn take_pipes(&mut self) -> Option<(ChildStdin, Inflow, Inflow)> {
        Some((self.child.stdin.take()?, Inflow::new(self.child.stdout.take()?), Inflow::new(self.child.stderr.take()?)))
    }

    pub fn usage(&mut self) -> Usage {
        self.inspector.usage()
    }

    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        Ok(self.child.try_wait()?.map(|status| match status.code().unwrap_or(0) {
            code if code as u32 >> 28 == 0xc => Ending::Signal("a Windows exception", ""),
            code => Ending::Status(code),
        }))
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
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
    keyboard: PipeWriter,
}

impl Terminal {
    pub fn open() -> io::Result<(Self, [Stdio; 3])> {
        let ((stdin, keyboard), (screen, stdout)) = (io::pipe()?, io::pipe()?);
        Ok((Self { screen: Inflow::new(screen), keyboard }, [stdin.into(), stdout.try_clone()?.into(), stdout.into()]))
    }

    pub fn device(&self) -> Option<&Path> {
        None
    }

    pub fn type_line(&mut self, line: &str) -> io::Result<()> {
        match self.keyboard.write_all(format!("{line}\r\n").as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written,
        }
    }

    pub fn is_awaited(&self, _tree: &Tree) -> io::Result<Option<bool>> {
        Ok(None)
    }
}
