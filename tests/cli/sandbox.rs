//! Each guard stops a small bounded program that gets through without it. The programs aim only at
//! files, a listener and a process that the test sets up.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use serde_json::Value;
use walkdir::WalkDir;

use crate::programs::{self, c_starting_with};
use crate::support::{Desk, NIMGRADE, Ran, assert_faults, faults, model_starting_with};

const NOBODY: u32 = 65534;
const PRIVATE: [&str; 4] = ["class/neighbour/notes.txt", "lab/lab.toml", "out/earlier.txt", "home/notes.txt"];

/// A class to grade as one user, in which file permissions alone stop nothing.
struct Room {
    desk: Desk,
    /// `None` for the current user.
    user: Option<u32>,
}

/// The current user's room and, for root, an ordinary user's too.
fn rooms() -> Vec<Room> {
    let own = Room::new(None);
    let is_root = fs::metadata(own.desk.path("")).unwrap().uid() == 0;
    [own].into_iter().chain(is_root.then(|| Room::new(Some(NOBODY)))).collect()
}

impl Room {
    fn new(user: Option<u32>) -> Self {
        let room = Self { desk: Desk::new(), user };
        for name in PRIVATE {
            room.desk.write(name, "\"private words\"\n");
        }
        room.limit(&[]);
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
        self.desk.lab(&["figure-1-1"], &[&[(r#"["java"]"#, r#"["c"]"#)], edits].concat());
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

    #[track_caller]
    fn grade(&self, file: &str, source: &str, args: &[&str]) -> Value {
        self.desk.write(&format!("class/probe/{file}"), source);
        let args = [&["grade", "class", "--lab", "./lab", "--out", "out"], args].concat();
        Ran::of(&mut self.command(self.desk.path("nimgrade").to_str().unwrap(), &args)).exits(0);
        self.desk.results().remove("probe").unwrap()
    }

    /// Whether a C condition held, which the program shows by crashing.
    #[track_caller]
    fn holds(&self, condition: &str, args: &[&str]) -> bool {
        let result = self.grade("nim.c", &c_starting_with(&format!("if ({condition}) __builtin_trap();")), args);
        let held = !faults(&result).is_empty();
        assert_faults(&result, if held { &["crash"] } else { &[] });
        held
    }

    #[track_caller]
    fn stops(&self, condition: &str) {
        assert!(!self.holds(condition, &[]), "as {:?}, the sandbox allowed {condition}", self.user);
    }

    #[track_caller]
    fn allows_when_off(&self, condition: &str) {
        assert!(self.holds(condition, &["--sandbox", "off"]), "as {:?}, {condition} fails anyway", self.user);
    }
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
fn the_scratch_folder_can_be_written() {
    for room in rooms() {
        assert!(room.holds(r#"write(creat("scores.txt", 0644), "1", 1) == 1"#, &[]));
    }
}

#[test]
fn permissions_outside_cannot_be_changed() {
    for room in rooms() {
        let mode = || fs::metadata(room.desk.path("home/notes.txt")).unwrap().mode() & 0o777;
        let change = format!("chmod({}, 0600) == 0", room.literal("home/notes.txt"));
        room.stops(&change);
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
        room.stops(&format!("kill({}, SIGKILL) == 0", bystander.id()));
        room.allows_when_off(&format!("kill({}, SIGTERM) == 0", bystander.id()));
        assert_eq!(bystander.wait().unwrap().signal(), Some(15));
    }
}

#[test]
fn the_compiler_cannot_include_a_private_file() {
    for room in rooms() {
        let source = format!("const char *words =\n#include {}\n;\n{}", room.literal(PRIVATE[0]), programs::C);
        let result = room.grade("nim.c", &source, &[]);
        assert_faults(&result, &["compile-error"]);
        assert!(!result.to_string().contains("private words"));
        assert_faults(&room.grade("nim.c", &source, &["--sandbox", "off"]), &[]);
    }
}

#[test]
fn java_is_confined_too() {
    for room in rooms() {
        room.desk.lab(&["figure-1-1"], &[]);
        let read = format!("new java.io.FileReader({}).close();", room.literal(PRIVATE[0]));
        let source = model_starting_with(&format!(
            "try {{ {read} args = null; }} catch (java.io.IOException e) {{ }} args.clone();"
        ));
        assert_faults(&room.grade("Nim.java", &source, &[]), &[]);
        assert_faults(&room.grade("Nim.java", &source, &["--sandbox", "off"]), &["crash"]);
    }
}

#[test]
fn check_is_confined_by_default() {
    let room = Room::new(None);
    let source = c_starting_with(&format!("if (open({}, O_RDONLY) >= 0) __builtin_trap();", room.literal(PRIVATE[3])));
    room.desk.write("work/nim.c", source);
    assert_faults(&room.desk.check(&["work", "--lab", "./lab"]), &[]);
    assert_faults(&room.desk.check(&["work", "--lab", "./lab", "--sandbox", "off"]), &["crash"]);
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
    assert_faults(&Ran::of(&mut command).json(), &[]);
}

#[test]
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
    assert_faults(&Ran::of(&mut command).json(), &[]);
}

/// Limits are the lab's and hold without the sandbox too, so a higher limit is what lets `hog` through.
/// The program keeps what it took for a second, which is a hundred of the watchdog's looks.
#[track_caller]
fn is_bounded(hog: &str, code: &str, raised: (&str, &str)) {
    let source = c_starting_with(&format!("{hog} sleep(1);"));
    let rooms = rooms();
    for room in &rooms {
        assert_faults(&room.grade("nim.c", &source, &[]), &[code]);
    }
    rooms[0].limit(&[raised]);
    assert_faults(&rooms[0].grade("nim.c", &source, &[]), &[]);
}

#[test]
fn processes_are_bounded() {
    let hog = "for (int i = 0; i < 80; i++) if (fork() == 0) { sleep(2); _exit(0); }";
    is_bounded(hog, "process-limit", ("processes = 64", "processes = 200"));
}

#[test]
fn memory_is_bounded() {
    let hog =
        "volatile char *hoard = malloc(300 << 20); for (int i = 0; hoard && i < 300 << 20; i += 4096) hoard[i] = 1;";
    is_bounded(hog, "memory-limit", ("memory_mb = 240", "memory_mb = 600"));
}

#[test]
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
