//! The warm compiler. It runs no student code, so submissions may share it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::classfile::ClassFile;
use super::hints;
use super::support::{JvmJob, Support};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::wire::{self, Heard, Link};
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace};

const HEAP_MB: u64 = 384;
const COMPILES_UNTIL_WARM: usize = 60;
/// A save that comes meanwhile has to wait.
const WARM_UP_TIME: Duration = Duration::from_millis(400);
const OPTIONS: &str = "-proc:none -implicit:none -nowarn -g:source,lines -XDstringConcat=inline";

pub struct Javac {
    pub jvm: Link,
    feature: u32,
    compiles: usize,
    /// The latest sources, and their release.
    latest: (Vec<(String, String)>, u32),
}

pub struct CompiledClass {
    pub file: ClassFile,
    /// The submission's file that it comes from. Course-provided classes have none.
    pub source: Option<String>,
}

pub type Compiled = Result<Vec<CompiledClass>, Vec<Diagnostic>>;

impl Javac {
    pub fn start(workspace: &Workspace, support: &Support, scratch: &Scratch, jars: &[PathBuf]) -> Result<Self> {
        let mut launch = support.launch(JvmJob::Compiler, scratch, HEAP_MB, &[], "nimgrade.Compiler").shared();
        launch.args(jars);
        let (jvm, feature) = (Link::spawn(workspace, &launch, scratch)?, support.jdk.feature);
        Ok(Self { jvm, feature, compiles: 0, latest: Default::default() })
    }

    /// Repeats the latest compile for a moment of idle time, since the first few take three times as long as later ones.
    pub fn warm_up(&mut self, scratch: &Scratch) -> Result<()> {
        let (began, (sources, release)) = (Instant::now(), self.latest.clone());
        let sources: Vec<(&str, &str)> = sources.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
        while self.compiles < COMPILES_UNTIL_WARM && began.elapsed() < WARM_UP_TIME {
            drop(self.compile(scratch, &sources, release)?);
        }
        Ok(())
    }

    /// Compiles each path with its text.
    pub fn compile(&mut self, scratch: &Scratch, sources: &[(&str, &str)], release: u32) -> Result<Compiled> {
        self.compiles += 1;
        self.latest = (sources.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect(), release);
        for (path, text) in sources {
            self.jvm.queue(wire::SOURCE, &[path.as_bytes(), text.as_bytes()]);
        }
        // For the JDK's own release the flag changes next to nothing, and it is slow.
        let options =
            if release < self.feature { format!("{OPTIONS} --release {release}") } else { OPTIONS.to_owned() };
        self.jvm.queue(wire::COMPILE, &[options.as_bytes()]);
        let (mut classes, mut errors) = (Vec::new(), Vec::new());
        let mut watchdog = Watchdog::for_tools();
        let mut step = watchdog.step(scratch);
        loop {
            match self.jvm.receive(&mut step)? {
                Heard::Packet(wire::CLASS, bytes) => {
                    let (path, class) = bytes.split_at(bytes.iter().position(|byte| *byte == 0).unwrap_or(0));
                    let file = ClassFile::parse(class.get(1..).unwrap_or(&[]))?;
                    classes.push(CompiledClass { file, source: Some(String::from_utf8_lossy(path).into()) });
                }
                Heard::Packet(wire::COMPILE_ERROR, bytes) => {
                    errors.extend(diagnostic(&String::from_utf8_lossy(&bytes)));
                }
                Heard::Packet(wire::READY, status) if status == b"1" => return Ok(Ok(classes)),
                Heard::Packet(wire::READY, _) if errors.iter().any(|error| error.place.is_some()) => {
                    return Ok(Err(errors));
                }
                Heard::Packet(wire::READY, _) => {
                    bail!(
                        "the Java compiler failed, but on no line of the submission. {}",
                        errors.first().map_or("", |error| &error.message)
                    )
                }
                Heard::Over(limit) => bail!("the Java compiler went over its limit ({limit:?})"),
                Heard::Packet(..) | Heard::Gone => {
                    bail!("the Java compiler stopped unexpectedly. {}", self.jvm.last_words())
                }
            }
        }
    }
}

fn diagnostic(packet: &str) -> Option<Diagnostic> {
    let [code, file, line, column, message] = packet.splitn(5, '\0').collect::<Vec<_>>()[..] else { return None };
    // javac adds where it looked, which tells a beginner nothing.
    let lines = message.lines().map(str::trim).filter(|line| !line.starts_with("location:")).take(3);
    let message = lines.map(|line| line.strip_prefix("symbol:").unwrap_or(line).trim()).collect::<Vec<_>>().join(": ");
    let error = Diagnostic { code: code.to_owned(), ..Diagnostic::new(file, line, column, &message) };
    Some(Diagnostic { hint: hints::for_compile_error(&error), ..error })
}
