//! Holds a program to its limits without ever charging it for a busy machine: it counts the CPU
//! time used, and the time in which no thread even wants to run.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::Scratch;
use super::child::Child;
use crate::base::interrupt;
use crate::model::limits::Limits;
use crate::model::subject::Limit;

const INTERVAL: Duration = Duration::from_millis(10);
/// A longer gap between two looks means that the grader itself was held up.
const LONGEST_GAP: f64 = 0.05;
/// Once a program has hung, it gets this much, or three times its slowest answer so far.
const SHORT_SECONDS: f64 = 0.3;
/// A step that gets nowhere in this many times its limits was starved, which is no verdict.
const STARVED_FACTOR: f64 = 30.0;

pub const TOOL_LIMITS: Limits = Limits {
    cpu_seconds: 60.0,
    idle_seconds: 60.0,
    total_seconds: f64::INFINITY,
    output_kb: 1024,
    memory_mb: 1024,
    processes: 512,
    disk_mb: 256,
};

/// Every answer came within its limit, but all of them together took too long to grade.
#[derive(Debug)]
pub struct TooSlow(f64);

impl fmt::Display for TooSlow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The program is so slow that grading was given up after {} seconds of its time.", self.0)
    }
}

impl std::error::Error for TooSlow {}

pub struct Watchdog {
    limits: Limits,
    spent: f64,
    /// The slowest answer that did come.
    slowest: f64,
    /// The limits that it has hung against.
    has_spun: bool,
    has_stood_still: bool,
}

impl Watchdog {
    pub fn new(limits: Limits) -> Self {
        Self { limits, spent: 0.0, slowest: 0.0, has_spun: false, has_stood_still: false }
    }

    /// For compilers, and for a JVM's own start.
    pub fn for_tools() -> Self {
        Self::new(TOOL_LIMITS)
    }

    /// For a run that is over. If it lingers, a new JVM is quicker than waiting.
    pub fn for_unwinding() -> Self {
        Self::new(Limits { cpu_seconds: 0.2, idle_seconds: 0.05, ..TOOL_LIMITS })
    }

    /// Watches the program from one read to the next.
    pub fn step<'a>(&'a mut self, scratch: &'a Scratch) -> Vigil<'a> {
        let now = Instant::now();
        Vigil {
            watchdog: self,
            scratch,
            began: now,
            looked: now,
            last_cpu: None,
            cpu: 0.0,
            idle: 0.0,
            quiet: 0.0,
            hang: None,
        }
    }
}

pub struct Vigil<'a> {
    watchdog: &'a mut Watchdog,
    scratch: &'a Scratch,
    began: Instant,
    looked: Instant,
    last_cpu: Option<Duration>,
    cpu: f64,
    idle: f64,
    /// Seconds since the program last ran or printed.
    pub quiet: f64,
    hang: Option<Limit>,
}

impl Vigil<'_> {
    /// Cheap unless a look is due. `silent` says that the program is not waiting on the grader.
    pub fn look(&mut self, child: &mut Child, silent: bool) -> Result<Option<Limit>> {
        if !silent {
            self.quiet = 0.0;
        }
        let gap = self.looked.elapsed();
        if gap < INTERVAL {
            return Ok(None);
        }
        interrupt::check()?;
        self.looked = Instant::now();
        let usage = child.usage();
        let used = usage.cpu.saturating_sub(self.last_cpu.replace(usage.cpu).unwrap_or(usage.cpu)).as_secs_f64();
        self.cpu += used;
        if silent && !usage.running {
            let gap = gap.as_secs_f64().min(LONGEST_GAP);
            (self.idle, self.quiet) = (self.idle + gap, self.quiet + gap);
        } else {
            self.quiet = 0.0;
        }
        let Watchdog { limits, spent, slowest, has_spun, has_stood_still } = *self.watchdog;
        let allowed = |seconds: f64, has_hung: bool| {
            if has_hung { seconds.min(SHORT_SECONDS.max(3.0 * slowest)) } else { seconds }
        };
        let limit = if usage.tasks > limits.processes {
            Some(Limit::Processes)
        } else if usage.memory > limits.memory_mb << 20 {
            Some(Limit::Memory)
        } else if self.disk_is_full() {
            Some(Limit::Disk)
        } else if self.cpu > allowed(limits.cpu_seconds, has_spun) {
            Some(Limit::Cpu)
        } else if self.idle > allowed(limits.idle_seconds, has_stood_still) {
            Some(Limit::Idle)
        } else {
            None
        };
        self.hang = limit.filter(|limit| matches!(limit, Limit::Cpu | Limit::Idle));
        if limit.is_none() && spent + self.cpu + self.idle > limits.total_seconds {
            bail!(TooSlow(limits.total_seconds));
        }
        if limit.is_none()
            && self.began.elapsed().as_secs_f64() > STARVED_FACTOR * (limits.cpu_seconds + limits.idle_seconds).max(4.0)
        {
            bail!("the machine is too busy to run the program; try again with less load");
        }
        Ok(limit)
    }

    pub fn disk_is_full(&self) -> bool {
        let most = self.watchdog.limits.disk_mb << 20;
        self.scratch.bytes_written(most) >= most
    }
}

impl Drop for Vigil<'_> {
    fn drop(&mut self) {
        let watchdog = &mut *self.watchdog;
        watchdog.spent += self.cpu + self.idle;
        watchdog.has_spun |= self.hang == Some(Limit::Cpu);
        watchdog.has_stood_still |= self.hang == Some(Limit::Idle);
        if self.hang.is_none() {
            watchdog.slowest = watchdog.slowest.max(self.cpu).max(self.idle);
        }
    }
}
