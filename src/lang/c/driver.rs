//! What tells C from C++, and the ways in which a student's own compiler may have taken a program.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::compiler::Compilers;
use crate::base::text;
use crate::lang::{Settings, Tool, Toolchain};

pub struct Driver {
    pub name: &'static str,
    /// The system's own compiler, gcc and clang.
    pub commands: [&'static str; 3],
    /// Before the lab's own, which thus win.
    pub flags: &'static [&'static str],
    pub settings: fn(&Settings) -> &super::Settings,
    /// For further tries at a program that does not compile.
    pub dialects: &'static [Dialect],
    /// Only the linker notices a misspelt function in C. In C++ a whole build would take twice as long.
    pub checks_by_linking: bool,
    /// gcc follows a variable through a loop only when it optimises, which would change what a faulty program does.
    /// So the warnings take a pass of their own, where that is cheap.
    pub warns_in_own_pass: bool,
}

pub struct Dialect {
    pub is_another_standard: bool,
    pub flags: &'static [&'static str],
}

impl Driver {
    /// Each compiler that is installed, once. The first is the usual one.
    pub fn installed(&self) -> Vec<PathBuf> {
        let mut found: Vec<PathBuf> = Vec::new();
        for path in self.commands.into_iter().filter_map(|name| which::which(name).ok()) {
            if found.iter().all(|known| dunce::canonicalize(known).ok() != dunce::canonicalize(&path).ok()) {
                found.push(path);
            }
        }
        found
    }

    pub fn tool(&self) -> Result<Tool> {
        let tools: Vec<Tool> = self.installed().iter().map(|path| Tool::at(path)).collect();
        let absent = || format!("no {} compiler ({}) was found on PATH", self.name, text::alternatives(self.commands));
        tools.first().with_context(absent)?;
        let description = text::list(tools.iter().map(|tool| &tool.description));
        Ok(Tool { description, identity: tools.into_iter().map(|tool| tool.identity).collect() })
    }

    pub fn prepare(&'static self) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(Compilers::new(self)))
    }

    /// The options of each try, the usual ones first. What a lab has fixed is never loosened.
    pub fn ways(&self, lab: &super::Settings) -> Vec<Vec<String>> {
        let fixes_standard = lab.options().iter().any(|option| option.starts_with("-std=") || option == "-ansi");
        let (mut ways, mut leniences) = (vec![self.flags.to_vec()], Vec::new());
        for Dialect { is_another_standard, flags } in self.dialects {
            if lab.is_strict() && flags.contains(&"-w") {
                continue;
            }
            if !is_another_standard {
                leniences.extend(*flags);
                ways.push([self.flags, &leniences].concat());
            } else if !fixes_standard {
                ways.push([self.flags, &leniences, flags].concat());
            }
        }
        ways.into_iter().map(|way| way.into_iter().map(str::to_owned).collect()).collect()
    }
}
