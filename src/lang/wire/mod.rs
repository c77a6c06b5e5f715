//! Packets to and from a host on pipes: a tag, a length and the bytes. `Wire.java` and `wire.py` are the other ends.

pub mod oracle;
pub mod values;

use std::io::Write;
use std::process::{ChildStdin, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::base::{interrupt, text};
use crate::model::subject::Limit;
use crate::sandbox::child::{Child, Launch};
use crate::sandbox::platform::{Inflow, Received};
use crate::sandbox::watchdog::Vigil;
use crate::sandbox::{Scratch, Workspace};

// To a host.
pub const SOURCE: u8 = b'F';
pub const COMPILE: u8 = b'J';
pub const START: u8 = b'S';
/// Starts a session of calls, in place of a run.
pub const OPEN: u8 = b'N';
/// Starts a session as an oracle.
pub const ORACLE: u8 = b'Q';
/// What a waiting host gets: a line, or requests. An empty one ends the input.
pub const LINE: u8 = b'L';
pub const GO_ON: u8 = b'G';
pub const ABANDON: u8 = b'Z';
/// Asks what a module declares.
pub const CONTENTS: u8 = b'I';
// In both directions.
pub const CLASS: u8 = b'K';
// From a host.
pub const READY: u8 = b'Y';
pub const COMPILE_ERROR: u8 = b'E';
pub const OUTPUT: u8 = b'O';
/// Output that will come again as `OUTPUT`, unless the JVM is killed first.
pub const PENDING: u8 = b'P';
pub const RETURNED: u8 = b'R';
/// The watched object's fields, by name.
pub const FIELDS: u8 = b'D';
/// The answer to one request.
pub const VALUE: u8 = b'V';
pub const WAITING: u8 = b'W';
pub const BUSY: u8 = b'B';
/// How much of the host's make-believe time has passed since the last read.
pub const TIME: u8 = b'T';
/// With the status of a call of `exit`, and ` waits` if the JVM then waits for `ABANDON`.
pub const EXITED: u8 = b'X';
pub const CRASHED: u8 = b'C';

const HEADER: usize = 5;
const LARGEST_PACKET: usize = 16 << 20;
const PATIENCE: Duration = Duration::from_millis(10);

pub enum Heard {
    Packet(u8, Vec<u8>),
    Over(Limit),
    /// The host has ended, or sent something that is no packet.
    Gone,
}

/// `None` until all of it has come.
pub fn take_packet(inbox: &mut Vec<u8>) -> Option<Heard> {
    let &[tag, a, b, c, d] = inbox.first_chunk::<HEADER>()?;
    let length = u32::from_be_bytes([a, b, c, d]) as usize;
    if length > LARGEST_PACKET {
        return Some(Heard::Gone);
    }
    let bytes = inbox.get(HEADER..HEADER + length)?.to_vec();
    inbox.drain(..HEADER + length);
    Some(Heard::Packet(tag, bytes))
}

/// A host, and the pipes to it.
pub struct Link {
    // First, so that it is killed before its pipes close.
    pub child: Child,
    stdin: ChildStdin,
    stdout: Inflow,
    stderr: Inflow,
    inbox: Vec<u8>,
    outbox: Vec<u8>,
}

impl Link {
    pub fn spawn(workspace: &Workspace, launch: &Launch, scratch: &Scratch) -> Result<Self> {
        let mut child =
            Child::spawn(workspace, launch, scratch, [Stdio::piped(), Stdio::piped(), Stdio::piped()], None)?;
        let (stdin, stdout, stderr) = child.take_pipes().context("the host has no pipes")?;
        Ok(Self { child, stdin, stdout, stderr, inbox: Vec::new(), outbox: Vec::new() })
    }

    pub fn queue(&mut self, tag: u8, parts: &[&[u8]]) {
        let bytes = parts.join(&0);
        self.outbox.push(tag);
        self.outbox.extend((bytes.len() as u32).to_be_bytes());
        self.outbox.extend(bytes);
    }

    pub fn flush(&mut self) {
        // A host that has gone is noticed when it fails to answer.
        let _ = self.stdin.write_all(&self.outbox);
        self.outbox.clear();
    }

    /// Sends all that is queued, then waits for a packet.
    pub fn receive(&mut self, step: &mut Vigil<'_>) -> Result<Heard> {
        self.flush();
        loop {
            interrupt::check()?;
            if let Some(heard) = take_packet(&mut self.inbox) {
                return Ok(heard);
            }
            let silent = match self.stdout.read(&mut self.inbox, PATIENCE)? {
                Received::Closed => return Ok(Heard::Gone),
                received => received == Received::Nothing,
            };
            if let Some(limit) = step.look(&mut self.child, silent)? {
                return Ok(Heard::Over(limit));
            }
        }
    }

    /// Closes the host's input, and waits for it to end by itself.
    pub fn hang_up(mut self, step: &mut Vigil<'_>) -> Result<()> {
        drop(self.stdin);
        while self.stdout.read(&mut self.inbox, PATIENCE)? != Received::Closed
            && step.look(&mut self.child, true)?.is_none()
        {}
        Ok(())
    }

    /// What the host itself had to say, for an error message.
    pub fn last_words(&mut self) -> String {
        let mut bytes = std::mem::take(&mut self.inbox);
        while bytes.len() < 4000 && matches!(self.stderr.read(&mut bytes, PATIENCE * 10), Ok(Received::Bytes)) {}
        text::shorten(String::from_utf8_lossy(&bytes).trim(), 600)
    }
}
