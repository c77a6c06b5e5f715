//! A program is graded as it runs for its student, and a zero needs a reason.

use serde_json::Value;

use crate::eggs::{self, RIGHT, WRONG, scores};
use crate::support::{Desk, Ran, assert_faults, edit, faults};

const C: &str = "#include <stdio.h>\nint main(void) {\n int eggs;\n printf(\"Eggs? \");\n scanf(\"%d\", &eggs);\n \
                 printf(\"Boxes: %d\\n\", eggs / 6);\n return 0;\n}\n";
const JAVA: &str = "import java.util.*;\npublic class Main {\n public static void main(String[] args) throws Exception {\n \
                    Scanner in = new Scanner(System.in);\n System.out.print(\"Eggs? \");\n int eggs = in.nextInt();\n \
                    System.out.println(\"Boxes: \" + eggs / 6);\n }\n}\n";

fn desk() -> Desk {
    let desk = eggs::desk(&[]);
    eggs::change_lab(&desk, r#"["python"]"#, r#"["python", "java", "c", "cpp"]"#);
    desk
}

fn check(desk: &Desk, name: &str, source: &str) -> Value {
    let _ = std::fs::remove_dir_all(desk.path("work"));
    desk.write(&format!("work/{name}"), source).check(&["work", "--lab", "./lab"])
}

/// This machine's tools may be new enough for the program.
#[track_caller]
fn assert_right_or_asked(result: &Value, cause: &str) {
    match result["reason"].as_str() {
        Some(reason) => assert!(result["status"] == "review" && reason.contains(cause), "{result:#}"),
        None => assert_faults(result, &[]),
    }
}

fn calls_lab(reference: &str, members: &str, checks: &str) -> Desk {
    let desk = Desk::new();
    let lab = format!(
        "version = 1\nname = 'sums'\nlanguages = ['python', 'java']\n[calls]\nmodule = 'sums'\nclass = 'Sums'\n\
         members = [{members}]\nvalues = {{ n = '1..9' }}\n[explore]\nruns = 8\n\
         [[rubric]]\nname = 'all'\npoints = 100\nchecks = {{ {checks} }}\n[hints]\nsuspects = false\n"
    );
    desk.write("lab/lab.toml", lab).write("lab/reference/sums.py", reference);
    desk
}

#[test]
#[ignore = "slow"]
fn only_a_fault_is_run_again_and_a_real_one_keeps_the_hosts_verdict() {
    let desk = desk();
    for (source, is_wrong) in [(JAVA.to_owned(), false), (edit(JAVA, &[("/ 6", "* 6")]), true)] {
        let ran =
            desk.write("work/Main.java", source).run(&["check", "work", "--lab", "./lab", "--format", "json", "-v"]);
        assert_eq!(ran.stderr.matches("in a plain process").count(), usize::from(is_wrong), "{}", ran.stderr);
        assert_eq!((faults(&ran.json()).len(), &ran.json()["runner"]), (is_wrong.into(), &"host".into()));
    }
}

#[test]
#[ignore = "slow"]
fn a_pause_that_another_thread_needs_is_made() {
    let python = "import threading, time\neggs, boxes = int(input('Eggs? ')), []\n\
                  threading.Timer(0.05, lambda: boxes.append(eggs // 6)).start()\ntime.sleep(0.6)\nprint('Boxes:', *boxes)\n";
    let desk = desk();
    assert_faults(&check(&desk, "main.py", python), &[]);
    let c = edit(
        C,
        &[
            (
                "int main",
                "#include <pthread.h>\n#include <unistd.h>\nint boxes;\nvoid *pack(void *n) { usleep(50000); boxes = *(int *)n / 6; return 0; }\nint main",
            ),
            (
                "printf(\"Boxes: %d\\n\", eggs / 6)",
                "pthread_t it; pthread_create(&it, 0, pack, &eggs); usleep(600000); printf(\"Boxes: %d\\n\", boxes)",
            ),
        ],
    );
    assert_faults(&check(&desk, "main.c", &c), &[]);
    // The same holds for a reference.
    desk.write("lab/reference/main.py", python);
    assert_faults(&check(&desk, "main.py", RIGHT), &[]);
}

#[test]
#[ignore = "slow"]
fn a_call_is_confirmed_in_a_new_jvm() {
    let desk = calls_lab(
        "class Sums:\n def twice(self, n): return 2 * n\n",
        "{ signature = 'Sums()' }, { signature = 'twice(n)' }",
        "Sums = 1, twice = 1",
    );
    let keeps_state = "import java.util.logging.*;\nclass Sums {\n static final Logger LOG = Logger.getGlobal();\n \
                       static { LOG.addHandler(new ConsoleHandler()); }\n int twice(int n) { return (1 + LOG.getHandlers().length) * n; }\n}\n";
    assert_faults(&check(&desk, "Sums.java", keeps_state), &[]);
    assert_faults(&check(&desk, "Sums.java", &keeps_state.replace("1 + ", "2 + ")), &["wrong-result"]);
}

#[test]
#[ignore = "slow"]
fn every_way_to_ask_for_the_date_gives_today() {
    let desk = desk();
    desk.write(
        "lab/reference/main.py",
        "import datetime\ninput('Eggs? ')\nprint('Day', datetime.date.today().toordinal() - 719163)\n",
    );
    desk.run(&["lab", "verify", "lab"]).exits(0);
    let python = |day: &str| format!("import time\ninput('Eggs? ')\nprint('Day', {day})\n");
    let in_c =
        |day: &str| edit(C, &[("int main", "#include <time.h>\nint main"), ("Boxes:", "Day"), ("eggs / 6", day)]);
    let java = |day: &str| edit(JAVA, &[("Boxes:", "Day"), ("eggs / 6", day)]);
    for (name, source) in [
        ("main.py", python("int(time.time() // 86400)")),
        ("main.py", python("int(time.mktime(time.strptime(time.strftime('%F'), '%Y-%m-%d')) // 86400)")),
        ("main.c", in_c("(int)(time(0) / 86400)")),
        ("main.c", in_c("(int)(mktime(localtime(&(time_t){time(0)})) / 86400)")),
        ("Main.java", java("System.currentTimeMillis() / 86400000")),
        ("Main.java", java("new Date().getTime() / 86400000")),
        ("Main.java", java("java.time.LocalDateTime.now().toLocalDate().toEpochDay()")),
    ] {
        let result = check(&desk, name, &source);
        assert_faults(&result, &[]);
        assert_eq!(result["reproducible"], false, "{source}");
    }

    // A students' copy from another day accuses nobody.
    desk.run(&["lab", "freeze", "lab", "copy"]).exits(0);
    let mut frozen: Value = serde_json::from_str(&desk.read("copy/frozen.json")).unwrap();
    frozen["examiners"]["console"]["answers"]["day"] = "2020-01-01".into();
    desk.write("copy/frozen.json", frozen.to_string()).write("other/main.py", python("5"));
    let result = desk.check(&["other", "--lab", "./copy"]);
    assert!(result["reason"].as_str().unwrap().contains("those of 2020-01-01"), "{result:#}");
}

#[test]
fn the_stand_ins_refuse_what_the_real_ones_do() {
    let desk = desk();
    let python = format!("import time\ntry:\n time.sleep(-1)\nexcept ValueError:\n {}", RIGHT.replace('\n', "\n "));
    let java = edit(
        JAVA,
        &[
            ("int eggs", "in.hasNextLine();\n in.close();\n int eggs"),
            ("in.nextInt()", "Integer.parseInt(in.nextLine())"),
        ],
    );
    for (name, source) in [("main.py", python), ("Main.java", java)] {
        let result = check(&desk, name, &source);
        assert_faults(&result, &[]);
        assert_eq!(result["runner"], "host");
    }
}

#[test]
#[ignore = "slow"]
fn a_zero_needs_a_positive_reason() {
    let needs_package = format!("import lacking.part\n{RIGHT}");
    let desk = eggs::desk(&[
        ("blank/main.py", "# to do\n"),
        ("crash/main.py", "open('/nowhere/eggs.txt')\n"),
        ("mistyped/main.py", "print('Boxes: ' + int(input('Eggs? ')))\n"),
        ("package-1/main.py", &needs_package),
        ("package-2/eggs.py", &format!("# Eggs\n{needs_package}")),
        ("rare/main.py", &RIGHT.replace("// 6", "// (6 * (eggs < 20))")),
        ("socket/main.py", &format!("import socket\nsocket.socket()\n{RIGHT}")),
        ("unwritten/main.py", "raise NotImplementedError\n"),
        ("wrong/main.py", WRONG),
    ]);
    // To pass one scenario alone is no more than reciting it.
    desk.write("lab/three.toml", "input = [7]");
    desk.grade("class", &[]).exits(0);
    let wanted =
        "blank=0 crash=review mistyped=0 package-1=review package-2=review rare=66.7 socket=review unwritten=0 wrong=0";
    assert_eq!(scores(&desk).join(" "), wanted);
    let results = desk.results();
    let reason = |id: &str| results[id]["reason"].as_str().unwrap();
    assert!(reason("crash").contains("FileNotFoundError") && reason("socket").contains("system call"));
    assert!(reason("package-1").contains("`lacking`") && reason("package-1") == reason("package-2"));

    let queue = crate::review::App::start(&desk, "grader-1").get("").1;
    assert_eq!(queue.matches("a package that this machine lacks").count(), 1, "{queue}");
    assert!(queue.contains("2 students") && queue.contains("3 things need you"), "{queue}");
}

#[test]
#[ignore = "slow"]
fn newer_python_is_told_from_a_mistake() {
    let desk = desk();
    for newer in [
        "try: pass\nexcept ValueError, TypeError: pass",
        "type Pair[T] = tuple[T, T]",
        "def first[T](all: list[T]) -> T: return all[0]",
        "x = f'{'a'}'",
        "from typing import override",
        "import itertools\nitertools.batched([], 1)",
        "def size(n: int | None): pass",
    ] {
        assert_right_or_asked(&check(&desk, "main.py", &format!("{newer}\n{RIGHT}")), "Python");
    }
    for mistake in ["print 'Eggs'", "if True print(1)", "x = f'{'"] {
        assert_faults(&check(&desk, "main.py", &format!("{mistake}\n{RIGHT}")), &["compile-error"]);
    }
}

#[test]
#[ignore = "slow"]
fn newer_java_and_a_missing_library_are_asked_about() {
    let desk = desk();
    let unnamed = "void main() {\n IO.println(\"Boxes: \" + Integer.parseInt(IO.readln(\"Eggs? \")) / 6);\n}\n";
    for (source, cause) in [
        (edit(JAVA, &[("eggs / 6", "List.of(eggs / 6).getFirst()")]), "newer Java"),
        (
            edit(JAVA, &[("eggs / 6", "switch ((Object) eggs) { case Integer n -> n / 6; default -> 0; }")]),
            "newer Java",
        ),
        (edit(JAVA, &[("public static void main(String[] args)", "void main()")]), "needs Java 25"),
        (unnamed.to_owned(), "needs Java 25"),
        (format!("import org.apache.commons.lang3.StringUtils;\n{JAVA}"), "`org.apache`"),
    ] {
        let result = check(&desk, "Main.java", &source);
        assert!(result["reason"].as_str().is_some_and(|reason| reason.contains(cause)), "{result:#}");
    }
    assert_faults(
        &check(&desk, "Main.java", &JAVA.replace("System.out.print(", "system.out.print(")),
        &["compile-error"],
    );
}

#[test]
#[ignore = "slow"]
fn what_a_mainstream_compiler_takes_is_graded_or_asked_about() {
    let desk = desk();
    let cpp = "#include <iostream>\nusing namespace std;\nint size = 6;\nint main() { int eggs; cout << \"Eggs? \"; cin >> eggs; \
               cout << \"Boxes: \" << eggs / size << endl; }\n";
    for (name, source) in [
        ("main.c", edit(C, &[("int eggs;", "int eggs; bool some = true; int *none = nullptr;")])),
        ("main.c", edit(C, &[("int main", "int count();\nint count(int n) { return; }\nint main")])),
        ("main.c", edit(C, &[("stdio", "Stdio")])),
        ("main.cpp", cpp.to_owned()),
    ] {
        assert_faults(&check(&desk, name, &source), &[]);
    }
    assert_right_or_asked(&check(&desk, "main.cpp", &edit(cpp, &[("int main", "void main")])), "Visual Studio");
    assert_faults(&check(&desk, "main.c", &edit(C, &[("eggs / 6", "egs / 6")])), &["compile-error"]);
}

#[test]
#[ignore = "slow"]
fn a_lab_names_its_compiler_its_standard_and_its_packages() {
    let desk = desk();
    let plain = desk.read("lab/lab.toml");
    let with = |table: &str| desk.write("lab/lab.toml", format!("{plain}{table}\n"));
    with("[c]\nstandard = 'c11'").run(&["lab", "verify", "lab"]).exits(0).says(&["compilers and packages"]);
    assert_faults(&check(&desk, "main.c", &edit(C, &[("int eggs;", "int eggs; bool some;")])), &["compile-error"]);

    for (table, name, source, told) in [
        ("[c]\ncompiler = 'gcc-99'", "main.c", C, "`gcc-99`, which is not on PATH"),
        ("[python]\npackages = ['no-such-package']", "main.py", RIGHT, "pip install no-such-package"),
    ] {
        with(table).run(&["lab", "verify", "lab"]).exits(1).says(&[told]);
        desk.run(&["doctor", "--lab", "./lab"]).exits(2).says(&[told]);
        assert_eq!(check(&desk, name, source)["status"], "error");
    }
    for table in ["[c]\ncompiler = 'gcc; ls'", "[cpp]\nstandard = 'c11'", "[python]\npackages = ['-e']"] {
        with(table).run(&["lab", "verify", "lab"]).exits(2).says(&["lab.toml"]);
    }

    if cfg!(target_os = "linux") {
        with("[cpp]\ncompiler = 'clang++'\n[python]\npackages = ['numpy']");
        desk.run(&["gradescope", "--lab", "./lab", "--allow-dynamic"]).exits(0);
        let setup = Ran::of(&mut desk.command_of("unzip", &["-p", "autograder.zip", "setup.sh"]));
        setup.says(&["compilers <<<\"clang++\"", "packages <<<\"numpy\""]);
    }
}

#[test]
fn a_last_line_without_a_break_is_imported_where_it_matters() {
    let desk = desk();
    desk.write("lab/reference/main.py", "import sys\nprint(len(sys.stdin.read()))\n");
    desk.write("pairs/a.in", "abc").write("pairs/a.out", "3\n").write("pairs/b.in", "abc").write("pairs/b.out", "4\n");
    desk.run(&["lab", "import", "lab", "pairs"]).exits(0);
    assert!(desk.read("lab/a.toml").contains(r#"["abc{end of input}"]"#));
    assert!(desk.read("lab/b.toml").contains(r#"["abc", "{end of input}"]"#));
}

#[test]
#[ignore = "slow"]
fn where_a_program_stops_reading_counts_only_by_its_results() {
    let desk = desk();
    desk.write("lab/reference/main.py", "import sys\nprint(next(n for n in list(map(int, sys.stdin)) if n < 0))\n");
    desk.write("lab/one.toml", "input = [4, -2, 7, -9, '{end of input}']")
        .write("lab/two.toml", "input = [-5, 1, '{end of input}']");
    let early = "while (n := int(input())) >= 0: pass\nprint(n)\n";
    assert_faults(&check(&desk, "main.py", early), &[]);
    assert_eq!(check(&desk, "main.py", "print(input())\n")["score"], 50);

    desk.write("lab/one.toml", "input = ['-25{end of input}']").write("lab/two.toml", "input = [4, 3, -1]");
    desk.write("lab/reference/main.py", early);
    let result =
        check(&desk, "main.py", "n = input()\nprint(n if n != '4' else open(0).readline() * 0 + input() + '1')\n");
    assert_eq!((&result["runner"], &result["score"]), (&"process".into(), &50.into()), "{result:#}");

    // A menu that does not quit has a fault, although the end of the input would end it.
    desk.write("lab/reference/main.py", "while (n := input('Next? ')) != '0': print(2 * int(n))\nprint('Bye')\n");
    desk.write("lab/one.toml", "input = [4, 0]").write("lab/two.toml", "input = [5, 6, 0]");
    let stays = "try:\n while True:\n  n = input('Next? ')\n  print('Bye' if n == '0' else 2 * int(n or 0))\nexcept EOFError: pass\n";
    assert_eq!(faults(&check(&desk, "main.py", stays)), ["reads-too-much"]);
}

#[test]
#[ignore = "slow"]
fn demo_code_spoils_no_function() {
    let reference = "class Sums:\n def twice(self, n): return sum([n, n])\n";
    let desk = calls_lab(reference, "{ signature = 'Sums()' }, { signature = 'twice(n)' }", "Sums = 1, twice = 1");
    assert_faults(&check(&desk, "sums.py", &format!("sum = 0\n{reference}")), &[]);
    assert_faults(&check(&desk, "sums.py", &reference.replace("n):", "n: Later):")), &[]);
    let decorated = format!("from lacking import fast\n{}", reference.replace(" def", " @fast\n def"));
    assert!(check(&desk, "sums.py", &decorated)["reason"].as_str().unwrap().contains("`lacking`"));

    let desk = self::desk();
    let boxes = "def boxes(eggs):\n    return eggs // 6\n";
    eggs::change_lab(&desk, "[console]", "provided = ['driver.py']\n[console]");
    desk.write("lab/driver.py", "from main import boxes\nprint('Boxes:', boxes(int(input('Eggs? '))))\n");
    desk.write("lab/reference/main.py", boxes);
    assert_faults(&check(&desk, "main.py", &format!("{boxes}n = int(input('Try: '))\nprint(boxes(n))\n")), &[]);
}
