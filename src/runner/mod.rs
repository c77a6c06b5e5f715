//! Builds and drives programs.

mod child;
pub mod diagnostic;
pub mod java;
mod platform;
pub mod process;
pub mod sandbox;
mod scratch;
mod watchdog;

use std::path::Path;

use anyhow::Result;

use self::sandbox::Sandbox;
pub use self::scratch::Scratch;
use self::scratch::TempRoot;
pub use self::watchdog::TooSlow;

/// What every process needs: a place for its files, and the guards around it.
pub struct Workshop {
    pub sandbox: Sandbox,
    root: TempRoot,
}

impl Workshop {
    pub fn open(sandbox: Sandbox) -> Result<Self> {
        Ok(Self { sandbox, root: TempRoot::create()? })
    }

    /// A temporary folder, removed with the workshop.
    pub fn folder(&self) -> &Path {
        self.root.path()
    }

    fn scratch(&self) -> Result<Scratch> {
        Scratch::create(self.folder(), self.sandbox.next_user())
    }
}
