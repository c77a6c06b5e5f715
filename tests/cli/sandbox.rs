//! Each guard stops a small bounded program that gets through without it. The programs aim only at
//! files, a listener and a process that the test sets up. With `EVERY_KERNEL=1`, as in `.ci/run`, every guard
//! is tried at every Landlock ABI, both as root and as an ordinary user.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use walkdir::WalkDir;

use crate::programs::{self, c_starting_with};
use crate::support::{Desk, NIMGRADE, Ran, assert_shows, cannot_run, faults, finding, model_starting_with, repo};

const NOBODY: u32 = 65534;
/// The sandbox uses nothing of later ones.
const NEWEST_ABI: u32 = 6;
const PRIVATE: [&str; 4] = ["class/neighbour/notes.txt", "lab/lab.toml", "out/earlier.txt", "home/notes.txt"];

/// A class to grade as one user, in which file permissions alone stop nothing.
struct Room {
    desk: Desk,
    /// `None` for the current user.
    user: Option<u32>,
}

fn tries_every_kernel() -> bool {
    std::env::var_os("EVERY_KERNEL").is_some()
}

/// The current user's room and, for root in the whole matrix, an ordinary user's too.
fn rooms() -> Vec<Room> {
    let own = Room::new(None);
    let is_root = fs::metadata(own.desk.path("")).unwrap().uid() == 0;
    if !is_root {
        cannot_run("the guards for a grader that is root", "that needs root");
    }
    [own].into_iter().chain((is_root && tries_every_kernel()).then(|| Room::new(Some(NOBODY)))).collect()
}

/// Every ABI that docs/sandbox.md promises, as far as this kernel can imitate it, and last the kernel's own.
fn every_abi() -> Vec<u32> {
    let report = Desk::new().run(&["doctor"]).says(&["Landlock (ABI "]).stdout;
    let own: u32 = report.split_once("(ABI ").unwrap().1.split_once(')').unwrap().0.parse().unwrap();
    if own < NEWEST_ABI {
        cannot_run(&format!("the guards above Landlock ABI {own}"), "that needs a newer kernel");
    }
    (1..own.min(NEWEST_ABI + 1)).chain([own]).collect()
}

static ABIS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut all = every_abi();
    if tries_every_kernel() { all } else { all.split_off(all.len() - 1) }
});

impl Room {
    fn new(user: Option<u32>) -> Self {
        let room = Self { desk: Desk::new(), user };
        for name in PRIVATE {
            room.desk.write(name, "\"private words\"\n");
        }
        room.limit(&[]);
        let shim = repo("tests/fixtures/other_kernel.c");
        let build = [shim.to_str().unwrap(), "-shared", "-fPIC", "-ldl", "-o", "other_kernel.so"];
        Ran::of(&mut room.desk.command_of("cc", &build)).exits(0);
        for entry in WalkDir::new(room.desk.path("")).into_iter().map(Result::unwrap) {
            let mode = if entry.file_type().is_dir() { 0o777 } else { 0o666 };
            fs::set_permissions(entry.path(), Permissions::from_mode(mode)).unwrap();
            chown(entry.path(), user, user).unwrap();
        }
        // The build folder may be closed to other users. A copy that this process wrote could be
        // held open by another test's fork, and so refuse to run.
        if fs::hard_link(NIMGRADE, room.desk.path("nimgrade")).is_err() {
            Ran::of(&mut room.desk.command_of("cp", &[NIMGRADE, "nimgrade"])).exits(0);
        }
        room
    }

    fn limit(&self, edits: &[(&str, &str)]) {
        self.desk.lab(&["figure-1-1"], &[&[(r#"["java"]"#, r#"["java", "c"]"#)], edits].concat());
        // One scenario is quick, and is enough for a rubric of one check.
        let settings = self.desk.read("lab/lab.toml");
        let rubric = "[[rubric]]\nname = \"play\"\npoints = 100\nchecks = { board = 1 }\n";
        self.desk.write("lab/lab.toml", settings.split("[[rubric]]").next().unwrap().to_owned() + rubric);
    }

    /// A path as a string literal.
    fn literal(&self, name: &str) -> String {
        format!("{:?}", self.desk.path(name))
    }

    fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = self.desk.command_of(program, args);
        command.env("HOME", self.desk.path("home")).env("COURSE_SETTING", "private");
        if let Some(user) = self.user {
            command.uid(user).gid(user).env_remove("XDG_CACHE_HOME").env_remove("NIMGRADE_CACHE").env_remove("TMPDIR");
        }
        command
    }

    /// nimgrade, on a kernel that differs from this one as tests/fixtures/other_kernel.c describes.
    fn nimgrade(&self, args: &[&str], (setting, value): (&str, u32)) -> Ran {
        let mut command = self.command(self.desk.path("nimgrade").to_str().unwrap(), args);
        Ran::of(command.env("LD_PRELOAD", self.desk.path("other_kernel.so")).env(setting, value.to_string()))
    }

    #[track_caller]
    fn grade(&self, abi: u32, file: &str, source: &str, args: &[&str]) -> Value {
        // The comment keeps the result at another ABI from being reused.
        self.desk.write(&format!("class/probe/{file}"), format!("{source}\n// ABI {abi}\n"));
        let args = [&["grade", "class", "--lab", "./lab", "--out", "out"], args].concat();
        self.nimgrade(&args, ("LANDLOCK_ABI", abi)).exits(0);
        self.desk.results().remove("probe").unwrap()
    }

    #[track_caller]
    fn finds(&self, file: &str, source: &str, codes: &[&str]) -> Vec<Value> {
        let results: Vec<Value> = ABIS.iter().map(|abi| self.grade(*abi, file, source, &[])).collect();
        for (abi, result) in ABIS.iter().zip(&results) {
            assert_eq!(faults(result), codes, "as {:?} at ABI {abi}, with:\n{source}\n{result:#}", self.user);
            assert_shows(result, codes);
        }
        results
    }

    #[track_caller]
    fn finds_when_off(&self, file: &str, source: &str, codes: &[&str]) {
        assert_shows(&self.grade(1, file, source, &["--sandbox", "off"]), codes);
    }

    #[track_caller]
    fn stops(&self, condition: &str) {
        self.finds("nim.c", &crashing_if(condition), &[]);
    }

    #[track_caller]
    fn allows(&self, condition: &str) {
        self.finds("nim.c", &crashing_if(&format!("!({condition})")), &[]);
    }

    #[track_caller]
    fn allows_when_off(&self, condition: &str) {
        self.finds_when_off("nim.c", &crashing_if(condition), &["crash"]);
    }
}

/// A correct program, but for showing by a crash that a C condition held.
fn crashing_if(condition: &str) -> String {
    c_starting_with(&format!("if ({condition}) __builtin_trap();"))
}

#[test]
#[ignore = "slow"]
fn each_older_abi_is_really_imitated() {
    let room = Room::new(None);
    for abi in every_abi() {
        let signals = if abi < 6 { "sandbox: signals seccomp" } else { "sandbox: signals Landlock" };
        room.nimgrade(&["doctor"], ("LANDLOCK_ABI", abi)).exits(0).says(&[&format!("(ABI {abi})"), signals]);
    }
    // Only the first ABI refuses every move between folders, so the ruleset is that ABI's too.
    let moves = crashing_if(r#"!mkdir("a", 0755) && creat("b", 0644) >= 0 && rename("b", "a/b")"#);
    assert_shows(&room.grade(1, "nim.c", &moves, &[]), &["crash"]);
    room.finds_when_off("nim.c", &moves, &[]);
}

#[test]
fn doctor_says_when_prompts_cannot_be_seen() {
    let room = Room::new(None);
    room.nimgrade(&["doctor"], ("NO_PROC_SYSCALL", 1)).exits(0).says(&["slow prompts", "gVisor", "2 s"]);
    room.desk.run(&["doctor"]).exits(0).says(&["ok prompts"]);
}

#[test]
fn other_submissions_the_lab_the_results_and_home_cannot_be_read() {
    for room in rooms() {
        let reads = PRIVATE.map(|name| format!("open({}, O_RDONLY) >= 0", room.literal(name)));
        room.stops(&format!("{} || open({}, O_RDONLY) >= 0", reads.join(" || "), room.literal("class")));
        room.allows_when_off(&reads.join(" && "));
    }
}

#[test]
fn the_graders_environment_cannot_be_read() {
    const PARENTS: &str =
        r#"({ char path[64]; sprintf(path, "/proc/%d/environ", getppid()); open(path, O_RDONLY) >= 0; })"#;
    for room in rooms() {
        room.stops(&format!(r#"getenv("COURSE_SETTING") || {PARENTS}"#));
        room.allows_when_off(PARENTS);
    }
}

#[test]
fn nothing_outside_the_scratch_folder_can_be_written() {
    for room in rooms() {
        let [new, old, folder] = ["home/new.txt", "home/notes.txt", "home/folder"].map(|name| room.literal(name));
        let before = room.desk.snapshot("home");
        let writes =
            [format!("creat({new}, 0644) >= 0"), format!("truncate({old}, 0) == 0"), format!("unlink({new}) == 0")];
        room.stops(&format!("{} || unlink({old}) == 0 || mkdir({folder}, 0755) == 0", writes.join(" || ")));
        assert_eq!(room.desk.snapshot("home"), before);
        room.allows_when_off(&writes.join(" && "));
    }
}

#[test]
fn no_way_of_opening_empties_a_file_outside() {
    for room in rooms() {
        let old = room.literal("home/notes.txt");
        let mut opens = vec![
            format!("open({old}, O_TRUNC | 3) >= 0"),
            format!("open({old}, O_TRUNC | O_RDONLY) >= 0"),
            format!("syscall({}, AT_FDCWD, {old}, (long long[3]) {{ O_TRUNC | 3 }}, 24L) >= 0", libc::SYS_openat2),
        ];
        #[cfg(target_arch = "x86_64")]
        opens.push(format!("syscall({}, {old}, O_TRUNC | 3) >= 0", libc::SYS_open));
        opens.push(format!("open({old}, O_TRUNC | O_WRONLY) >= 0"));
        room.stops(&opens.join(" || "));
        assert_eq!(room.desk.read("home/notes.txt"), "\"private words\"\n");
        room.allows_when_off(&opens.join(" && "));
        assert_eq!(room.desk.read("home/notes.txt"), "");
    }
}

#[test]
fn a_file_that_may_be_read_cannot_be_emptied() {
    let room = Room::new(None);
    room.desk.write("work/nim.py", programs::PYTHON);
    let attempt = "import os, sys\nopen(sys.argv[1]).close()\ntry: os.open(sys.argv[1], os.O_RDONLY | os.O_TRUNC)\nexcept OSError: pass\n";
    room.desk.write("home/tool.py", format!("{attempt}{}", programs::PYTHON));
    let run = format!("python3 {} {}", room.literal("home/tool.py"), room.literal("home/notes.txt"));
    let check = ["check", "work", "--lab", "./lab", "--format", "json", "--run", &run];
    for &abi in ABIS.iter() {
        assert_shows(&room.nimgrade(&check, ("LANDLOCK_ABI", abi)).json(), &[]);
        assert_eq!(room.desk.read("home/notes.txt"), "\"private words\"\n", "at ABI {abi}");
    }
    room.desk.run(&[&check[..], &["--sandbox", "off"]].concat());
    assert_eq!(room.desk.read("home/notes.txt"), "");
}

#[test]
fn a_failed_assertion_is_an_abort_and_no_memory_error() {
    for room in rooms() {
        let source = format!("#include <assert.h>\n{}", c_starting_with("assert(getpid() == 0);"));
        for result in room.finds("nim.c", &source, &["crash"]) {
            assert!(finding(&result, "crash").to_string().contains("SIGABRT"), "{result:#}");
        }
    }
}

#[test]
fn the_scratch_folder_can_be_written() {
    for room in rooms() {
        room.allows(r#"write(creat("scores.txt", 0644), "1", 1) == 1 && fopen("scores.txt", "w+")"#);
    }
}

#[test]
fn permissions_outside_cannot_be_changed() {
    for room in rooms() {
        let mode = || fs::metadata(room.desk.path("home/notes.txt")).unwrap().mode() & 0o777;
        let change = format!("chmod({}, 0600) == 0", room.literal("home/notes.txt"));
        room.allows(&change);
        assert_eq!(mode(), 0o666);
        room.allows_when_off(&change);
        assert_eq!(mode(), 0o600);
    }
}

#[test]
fn a_loopback_listener_cannot_be_reached() {
    for room in rooms() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let port = listener.local_addr().unwrap().port();
        let address = format!("&(struct sockaddr_in) {{ AF_INET, htons({port}), {{ htonl(INADDR_LOOPBACK) }} }}");
        let connect = format!("connect(socket(AF_INET, SOCK_STREAM, 0), (void *) {address}, 16) == 0");
        room.stops(&connect);
        assert!(listener.accept().is_err());
        room.allows_when_off(&connect);
        assert!(listener.accept().is_ok());
    }
}

#[test]
fn another_process_cannot_be_signalled() {
    for room in rooms() {
        // It is reaped last, so that its id stays its own.
        let mut bystander = room.command("sleep", &["120"]).spawn().unwrap();
        let (id, tkill, tgkill) = (bystander.id(), libc::SYS_tkill, libc::SYS_tgkill);
        room.stops(&format!("!kill({id}, 9) || !syscall({tkill}, {id}, 9) || !syscall({tgkill}, {id}, {id}, 9)"));
        room.allows_when_off(&format!("kill({}, SIGTERM) == 0", bystander.id()));
        assert_eq!(bystander.wait().unwrap().signal(), Some(15));
    }
}

#[test]
fn another_process_cannot_be_traced_or_rescheduled() {
    for room in rooms() {
        let mut bystander = room.command("sleep", &["120"]).spawn().unwrap();
        let renice = format!("!syscall({}, {}, {}, 19)", libc::SYS_setpriority, libc::PRIO_PROCESS, bystander.id());
        let trace = format!("!syscall({}, {}L, {}L, 0L, 0L)", libc::SYS_ptrace, libc::PTRACE_SEIZE, bystander.id());
        room.stops(&format!("{renice} || {trace}"));
        room.allows_when_off(&renice);
        bystander.kill().unwrap();
        bystander.wait().unwrap();
    }
}

#[test]
fn a_child_cannot_leave_the_process_group() {
    let leaves = format!(
        "({{ int status = 0; if (!fork()) _exit(setsid() > 0 || !setpgid(0, 0)); syscall({}, -1, &status, 0, 0L); status; }})",
        libc::SYS_wait4
    );
    for room in rooms() {
        room.stops(&leaves);
        room.allows_when_off(&leaves);
    }
}

#[test]
fn the_compiler_cannot_include_a_private_file() {
    for room in rooms() {
        let source = format!("const char *words =\n#include {}\n;\n{}", room.literal(PRIVATE[0]), programs::C);
        for result in room.finds("nim.c", &source, &["compile-error"]) {
            assert!(!result.to_string().contains("private words"));
        }
        room.finds_when_off("nim.c", &source, &[]);
    }
}

#[test]
fn java_is_confined_too() {
    for room in rooms() {
        let read = format!("new java.io.FileReader({}).close();", room.literal(PRIVATE[0]));
        let source = model_starting_with(&format!(
            "try {{ {read} args = null; }} catch (java.io.IOException e) {{ }} args.clone();"
        ));
        room.finds("Nim.java", &source, &[]);
        room.finds_when_off("Nim.java", &source, &["crash"]);
    }
}

#[test]
fn check_is_confined_by_default() {
    let room = Room::new(None);
    let source = c_starting_with(&format!("if (open({}, O_RDONLY) >= 0) __builtin_trap();", room.literal(PRIVATE[3])));
    room.desk.write("work/nim.c", source);
    assert_shows(&room.desk.check(&["work", "--lab", "./lab"]), &[]);
    assert_shows(&room.desk.check(&["work", "--lab", "./lab", "--sandbox", "off"]), &["crash"]);
}

#[test]
fn a_python_installed_in_a_closed_home_still_works() {
    let desk = Desk::new();
    Ran::of(&mut desk.command_of("python3", &["-m", "venv", "--without-pip", "home/python"])).exits(0);
    fs::set_permissions(desk.path("home"), Permissions::from_mode(0o700)).unwrap();
    let source = format!("import sys\nassert sys.prefix.endswith('home/python')\n{}", programs::PYTHON);
    desk.small_lab().write("work/nim.py", source);
    let mut command = desk.command(&["check", "work", "--lab", "./lab", "--format", "json", "--sandbox", "require"]);
    command.env("HOME", desk.path("home")).env("PATH", desk.path("home/python/bin"));
    assert_shows(&Ran::of(&mut command).json(), &[]);
}

#[test]
#[ignore = "slow"]
fn a_jdk_installed_in_a_closed_home_still_works() {
    let desk = Desk::new();
    let javac = fs::canonicalize(which::which("javac").unwrap()).unwrap();
    fs::create_dir(desk.path("home")).unwrap();
    // Its status says little: a distribution's JDK has links to packages that are not installed.
    Ran::of(&mut desk.command_of("cp", &["-RL", javac.ancestors().nth(2).unwrap().to_str().unwrap(), "home/jdk"]));
    fs::set_permissions(desk.path("home"), Permissions::from_mode(0o700)).unwrap();
    let source =
        model_starting_with(r#"if (!System.getProperty("java.home").endsWith("home/jdk")) throw new Error();"#);
    desk.small_lab().write("work/Nim.java", source);
    let mut command = desk.command(&["check", "work", "--lab", "./lab", "--format", "json", "--sandbox", "require"]);
    command.env("JAVA_HOME", desk.path("home/jdk")).env("NIMGRADE_CACHE", desk.path("home/cache"));
    assert_shows(&Ran::of(&mut command).json(), &[]);
}

/// Limits are the lab's and hold without the sandbox too, so a higher limit is what lets `hog` through.
/// The program keeps what it took for at least 30 of the watchdog's looks.
#[track_caller]
fn is_bounded(hog: &str, code: &str, raised: (&str, &str)) {
    let source = c_starting_with(&format!("{hog} poll(0, 0, 300);"));
    let rooms = rooms();
    for room in &rooms {
        // A fix would be tested on the whole lab, with the hog's pause in each run.
        room.desk.without_suspects();
        room.finds("nim.c", &source, &[code]);
    }
    rooms[0].limit(&[raised]);
    assert_shows(&rooms[0].grade(1, "nim.c", &source, &[]), &[]);
}

#[test]
#[ignore = "slow"]
fn processes_are_bounded() {
    let hog = "for (int i = 0; i < 80; i++) if (fork() == 0) { sleep(2); _exit(0); }";
    is_bounded(hog, "process-limit", ("processes = 64", "processes = 200"));
}

#[test]
#[ignore = "slow"]
fn memory_is_bounded() {
    let hog =
        "volatile char *hoard = malloc(300 << 20); for (int i = 0; hoard && i < 300 << 20; i += 4096) hoard[i] = 1;";
    is_bounded(hog, "memory-limit", ("memory_mb = 240", "memory_mb = 600"));
}

#[test]
#[ignore = "slow"]
fn disk_is_bounded_over_many_files() {
    let hog = r#"static char block[1 << 20];
        for (char name[] = "a"; *name < 'y'; ++*name) write(creat(name, 0644), block, sizeof block);"#;
    is_bounded(hog, "disk-limit", ("disk_mb = 16", "disk_mb = 64"));
}

#[test]
fn without_landlock_require_stops_and_auto_goes_on_with_a_notice() {
    let desk = Desk::new();
    desk.small_lab().write("class/one/nim.c", programs::C).write("class/two/nim.c", programs::C);
    desk.bare_container();
    let run = |args: &[&str]| Ran::of(desk.command_of(desk.path("container"), &[NIMGRADE]).args(args));

    run(&["grade", "class", "--lab", "./lab"]).exits(2).says(&["Landlock", "--sandbox auto", "--sandbox off"]);
    assert!(!desk.path("nimgrade-out/results.json").exists());
    run(&["grade", "class", "--lab", "./lab", "--sandbox", "auto"]).exits(0).says(&["notice", "Landlock", "2 graded"]);
    assert!(desk.read("nimgrade-out/index.html").contains("Landlock"));

    run(&["check", "class/one", "--lab", "./lab", "--sandbox", "require"]).exits(2).says(&["Landlock"]);
    run(&["check", "class/one", "--lab", "./lab"]).exits(0).says(&["notice", "Landlock"]);
    run(&["doctor"]).exits(0).says(&["off sandbox: files Landlock is not available", "ok sandbox: network"]);
}
