//! The host's own classes and the class-data archives that halve a JVM's start-up. They are built
//! with the user's JDK at the first run, and kept in the cache folder if there is one.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use super::compiler::Javac;
use super::jdk::Jdk;
use crate::lang::wire::{self, Heard, Link};
use crate::sandbox::child::{self, Launch};
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace, platform};

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/lang/java/host");

/// The fingerprint of the other files in a cache entry.
const SEAL: &str = "seal";

const COMMON_FLAGS: &[&str] = &[
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:+UseTransparentHugePages",
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-XX:+DisableAttachMechanism",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:-CreateCoredumpOnCrash",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Djava.awt.headless=true",
    "-Djdk.console=java.base",
    // Up to Java 17, reflection would otherwise generate a class after 15 calls, which costs more than it saves.
    "-Dsun.reflect.inflationThreshold=2147483647",
];

#[derive(Clone, Copy, PartialEq)]
pub enum JvmJob {
    Compiler,
    Student,
}

impl JvmJob {
    fn flags(self) -> &'static [&'static str] {
        match self {
            // One compile's garbage must fit the young generation, or a fifth of the time goes to collecting it.
            Self::Compiler => &["-Xms64m", "-Xmn32m"],
            // What is called only once in each run is cheaper to interpret than to compile.
            Self::Student => &["-Xms16m", "-XX:Tier3InvocationThreshold=600", "-XX:Tier3MinInvocationThreshold=300"],
        }
    }

    fn archive(self) -> &'static str {
        match self {
            Self::Compiler => "compiler.jsa",
            Self::Student => "student.jsa",
        }
    }
}

#[derive(Clone)]
pub struct Support {
    pub jdk: Jdk,
    folder: PathBuf,
    /// Set while rehearsing, to record which classes a JVM loads.
    class_list: Option<PathBuf>,
}

/// Root's is outside its home, which the unprivileged user of the sandbox cannot enter.
pub fn cache_folder() -> Option<PathBuf> {
    let named = env::var_os("NIMGRADE_CACHE").map(PathBuf::from).filter(|path| path.is_absolute());
    let system =
        if platform::is_root() && cfg!(target_os = "linux") { Some("/var/cache".into()) } else { dirs::cache_dir() };
    named.or_else(|| Some(system?.join("nimgrade")))
}

/// Whether the cache holds an undamaged host for the JDK in use.
pub fn cache_is_ready() -> bool {
    cache_folder().zip(Jdk::find().ok()).is_some_and(|(cache, jdk)| is_sealed(&cache.join(entry_name(&jdk))))
}

fn entry_name(jdk: &Jdk) -> String {
    let mut key = blake3::Hasher::new();
    let modified = fs::metadata(jdk.home.join("lib/modules")).and_then(|modules| modules.modified()).ok();
    key.update(format!("{:?} {modified:?} {COMMON_FLAGS:?}", jdk.home).as_bytes());
    SOURCES.files().for_each(|file| _ = key.update(file.contents()));
    format!("java-{}-{}", jdk.version, &key.finalize().to_hex()[..16])
}

/// The archives are too large to read at every start, so their sizes and dates stand for them.
fn fingerprint(folder: &Path) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        let (name, file) = (entry.file_name().to_string_lossy(), entry.metadata()?);
        if name.ends_with(".class") {
            hasher.update(name.as_bytes()).update(&fs::read(entry.path())?);
        } else if name.ends_with(".jsa") {
            let date = file.modified()?.duration_since(UNIX_EPOCH)?.as_secs();
            hasher.update(format!("{name} {} {date}", file.len()).as_bytes());
        }
    }
    Ok(hasher.finalize().to_hex().to_string())
}

fn is_sealed(folder: &Path) -> bool {
    fs::read_to_string(folder.join(SEAL)).is_ok_and(|seal| fingerprint(folder).is_ok_and(|found| found == seal))
}

impl Support {
    pub fn prepare(workspace: &Workspace, jdk: Jdk) -> Result<Self> {
        let name = entry_name(&jdk);
        let at = |folder: PathBuf| Self { jdk: jdk.clone(), folder, class_list: None };
        if let Some(cache) = cache_folder().map(platform::plain_path) {
            let (ready, unfinished) = (cache.join(&name), cache.join(format!("{name}.unfinished")));
            if is_sealed(&ready) {
                return Ok(at(ready));
            }
            // The lock makes a second first run wait for this one's result.
            let lock = fs::create_dir_all(&cache)
                .and_then(|()| File::create(cache.join("lock")))
                .and_then(|file| file.lock().map(|()| file));
            if lock.is_ok() {
                if !is_sealed(&ready) {
                    let _ = fs::remove_dir_all(&ready);
                    let _ = fs::remove_dir_all(&unfinished);
                    // If the cache is what failed, the build below still works; if not, it says why.
                    let _ = at(unfinished.clone())
                        .build(workspace, true)
                        .and_then(|()| Ok(fs::rename(&unfinished, &ready)?));
                    let _ = fs::remove_dir_all(&unfinished);
                    crate::base::interrupt::check()?;
                }
                if is_sealed(&ready) {
                    return Ok(at(ready));
                }
            }
        }
        // Archives would take longer to make than they save in one run.
        let support = at(workspace.folder().join(name));
        support.build(workspace, false)?;
        Ok(support)
    }

    fn build(&self, workspace: &Workspace, archives: bool) -> Result<()> {
        let scratch = workspace.scratch()?;
        let mut launch = Launch::new(self.jdk.tool("javac"), self.jdk.folders());
        launch.args(COMMON_FLAGS.iter().map(|flag| format!("-J{flag}")));
        launch.args(["-J-Xmx256m", "-proc:none", "-XDstringConcat=inline", "-d", "."]);
        for file in SOURCES.files() {
            scratch.write(&file.path().to_string_lossy(), file.contents())?;
            launch.args([file.path()]);
        }
        let (compiled, output) = child::run_to_end(workspace, &launch, &scratch)?;
        ensure!(compiled, "the JDK in {} could not compile nimgrade's own host:\n{output}", self.jdk.home.display());
        let package = self.classes().join("nimgrade");
        fs::create_dir_all(&package).with_context(|| format!("cannot create {}", package.display()))?;
        for entry in fs::read_dir(scratch.path().join("nimgrade"))? {
            let entry = entry?;
            fs::copy(entry.path(), package.join(entry.file_name()))?;
        }
        platform::share(&self.folder)?;
        if archives {
            // A JVM without its archive is only slower, so a failure here is no error.
            thread::scope(|scope| {
                scope.spawn(|| self.archive(workspace, JvmJob::Student));
                let _ = self.archive(workspace, JvmJob::Compiler);
            });
            fs::write(self.folder.join(SEAL), fingerprint(&self.folder)?)?;
            platform::share(&self.folder)?;
        }
        crate::base::interrupt::check()
    }

    fn archive(&self, workspace: &Workspace, role: JvmJob) -> Result<()> {
        let scratch = workspace.scratch()?;
        let list = scratch.path().join("classes.txt");
        let recording = Self { class_list: Some(list), ..self.clone() };
        let jvm = match role {
            JvmJob::Compiler => {
                let source =
                    SOURCES.get_file("Rehearsal.java").and_then(|file| file.contents_utf8()).context("no rehearsal")?;
                let mut compiler = Javac::start(workspace, &recording, &scratch, &[])?;
                for (text, release) in [
                    (source, self.jdk.feature),
                    (source, super::jdk::OLDEST),
                    ("class A { int a = b; }", self.jdk.feature),
                ] {
                    drop(compiler.compile(&scratch, &[("Rehearsal.java", text)], release)?);
                }
                compiler.jvm
            }
            JvmJob::Student => recording.rehearse(workspace, &scratch)?,
        };
        // The list is complete only once the JVM has ended by itself.
        jvm.hang_up(&mut Watchdog::for_tools().step(&scratch))?;
        let mut dump = Launch::new(self.jdk.tool("java"), self.jdk.folders());
        dump.args([
            "-Xshare:dump",
            "-XX:-UsePerfData",
            "-Xmx128m",
            "-XX:SharedClassListFile=classes.txt",
            "-XX:SharedArchiveFile=archive.jsa",
        ]);
        ensure!(child::run_to_end(workspace, &dump, &scratch)?.0, "no archive was made");
        let unfinished = self.folder.join(format!("{}.unfinished", role.archive()));
        fs::write(&unfinished, fs::read(scratch.path().join("archive.jsa"))?)?;
        Ok(fs::rename(unfinished, self.folder.join(role.archive()))?)
    }

    fn rehearse(&self, workspace: &Workspace, scratch: &Scratch) -> Result<Link> {
        let mut jvm =
            Link::spawn(workspace, &self.launch(JvmJob::Student, scratch, 128, &[], "nimgrade.Host"), scratch)?;
        jvm.queue(wire::CLASS, &[b"nimgrade.Rehearsal", &fs::read(self.classes().join("nimgrade/Rehearsal.class"))?]);
        jvm.queue(wire::START, &[b"0", b"nimgrade.Rehearsal"]);
        let mut watchdog = Watchdog::for_tools();
        let mut step = watchdog.step(scratch);
        while let Heard::Packet(tag, _) = jvm.receive(&mut step)? {
            match tag {
                wire::WAITING => jvm.queue(wire::LINE, &[b"1\n"]),
                wire::CRASHED | wire::EXITED => break,
                _ => {}
            }
        }
        Ok(jvm)
    }

    fn classes(&self) -> PathBuf {
        self.folder.join("classes")
    }

    /// A JVM that runs `main`, from the host's classes or those in `more_classes`.
    pub fn launch(
        &self,
        role: JvmJob,
        scratch: &Scratch,
        heap_mb: u64,
        more_classes: &[PathBuf],
        main: &str,
    ) -> Launch {
        let flag = |name: &str, path: &Path| [name.as_ref(), path.as_os_str()].into_iter().collect::<OsString>();
        let mut launch = Launch::new(self.jdk.tool("java"), [self.jdk.folders(), vec![self.folder.clone()]].concat());
        launch.args(COMMON_FLAGS);
        launch.args([format!("-Xmx{heap_mb}m"), format!("-XX:MaxDirectMemorySize={}m", heap_mb / 4)]);
        launch.args(role.flags());
        launch.args([flag("-Djava.io.tmpdir=", scratch.path()), flag("-Duser.home=", scratch.path())]);
        let archive = self.folder.join(role.archive());
        match &self.class_list {
            Some(list) => launch.args(["-Xshare:off".into(), flag("-XX:DumpLoadedClassList=", list)]),
            None if archive.is_file() => launch.args(["-Xshare:auto".into(), flag("-XX:SharedArchiveFile=", &archive)]),
            None => {}
        }
        let classes = env::join_paths(more_classes.iter().cloned().chain([self.classes()])).unwrap_or_default();
        launch.args(["-cp".into(), classes, main.into()]);
        launch
    }
}
