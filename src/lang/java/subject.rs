//! A built Java program, which runs in the host until it is switched to plain `java` processes.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::build::Build;
use super::host::{Host, HostJvm};
use super::rewrite::Rewriting;
use super::support::{JvmJob, Support};
use super::{hints, trace};
use crate::lang::process::Process;
use crate::model::input::Input;
use crate::model::library::Library;
use crate::model::limits::Limits;
use crate::model::oracle::Oracle;
use crate::model::outline::ClassOutline;
use crate::model::source::DataFile;
use crate::model::subject::{Invocation, Reply, Runner, Stop, Subject};
use crate::sandbox::Workspace;

pub struct JavaSubject<'a> {
    /// Objects are made here, whatever makes the runs.
    host: Host<'a>,
    process: Option<Process<'a>>,
    outline: Arc<[ClassOutline]>,
    input_has_ended: bool,
}

impl<'a> JavaSubject<'a> {
    pub fn new(workspace: &'a Workspace, support: &'a Support, build: Build, limits: Limits, hosted: HostJvm) -> Self {
        let outline = build.outline().into();
        Self {
            host: Host::new(workspace, support, Arc::new(build), limits, hosted),
            process: None,
            outline,
            input_has_ended: false,
        }
    }

    fn process(&self) -> Result<Process<'a>> {
        let Host { workspace, support, limits, .. } = self.host;
        let (scratch, build) = (workspace.scratch()?, self.host.build.clone());
        for (name, bytes) in build.rewritten(Rewriting::Process)? {
            scratch.write(&format!("classes/{}.class", name.replace('.', "/")), &bytes)?;
        }
        scratch.furnish(&build.data)?;
        // A program also looks for its data among its classes.
        let resource = |file: &DataFile| DataFile { path: format!("classes/{}", file.path), ..file.clone() };
        scratch.furnish(&build.data.iter().map(resource).collect::<Vec<_>>())?;
        let (classes, main) = (scratch.path().join("classes"), build.main.as_deref().unwrap_or(""));
        let launch =
            support.launch(JvmJob::Student, &scratch, limits.memory_mb / 2, std::slice::from_ref(&classes), main);
        let take_crash = move |output: &mut String, _: &Path| trace::take_printed(output, Some(&build));
        Process::new(workspace, launch, scratch, limits, Box::new(take_crash))
    }
}

impl Subject for JavaSubject<'_> {
    fn start(&mut self, run: &Invocation) -> Result<Reply> {
        self.input_has_ended = false;
        match &mut self.process {
            Some(process) => process.start(run),
            None => self.host.start(run),
        }
    }

    fn send(&mut self, input: &Input) -> Result<Reply> {
        self.input_has_ended |= !matches!(input, Input::Line(_));
        let mut reply = match &mut self.process {
            Some(process) => process.send(input),
            None => self.host.send(input),
        }?;
        // A Scanner throws the same whether its input was closed or has ended.
        if let Stop::Crashed(crash) = &mut reply.stop
            && self.input_has_ended
            && crash.hint == Some(hints::INPUT_CLOSED)
        {
            crash.hint = Some(hints::INPUT_ENDED);
        }
        Ok(reply)
    }

    fn status(&self) -> Option<i32> {
        self.process.as_ref().map_or(self.host.status, Process::status)
    }

    fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.process.as_ref().map_or_else(|| self.host.file(path), |process| process.file(path))
    }

    fn runner(&self) -> Runner {
        if self.process.is_some() { Runner::Process } else { Runner::Host }
    }

    fn runs_share_a_process(&self) -> bool {
        self.process.is_none()
    }

    fn classes(&self) -> Option<Arc<[ClassOutline]>> {
        Some(self.outline.clone())
    }

    fn library(&mut self) -> Option<&mut dyn Library> {
        Some(&mut self.host)
    }

    fn oracle(&mut self) -> Option<&mut dyn Oracle> {
        Some(&mut self.host)
    }

    fn switch_to_processes(&mut self) -> Result<bool> {
        if self.process.is_some() {
            return Ok(false);
        }
        self.host.hosted.jvm = None;
        self.process = Some(self.process()?);
        Ok(true)
    }

    fn switch_to_plain(&mut self) -> Result<()> {
        self.switch_to_processes()?;
        self.host.switch_to_plain();
        self.process.as_mut().map_or(Ok(()), Process::switch_to_plain)
    }
}
