//! The host against a real `java` process.

use std::path::Path;

use super::build::Build;
use super::classfile::{ClassFile, MemberReference};
use super::host::HostJvm;
use super::rewrite::Rewriting;
use super::subject::JavaSubject;
use super::*;
use crate::base::text;
use crate::lab::Lab;
use crate::lang::command;
use crate::model::input::Input;
use crate::model::library::{Request, Target};
use crate::model::source::{DataFile, SourceFile, Submission};
use crate::model::subject::{Invocation, Subject};
use crate::model::value::Value;
use crate::sandbox::guards::{Mode, Sandbox};

/// Figure 1.1's first lines, illegal moves of each kind, and then ones, which end any game and replay it.
const TYPED: [&str; 24] = [
    "4", "2", "0", "3", "2", "1", "0", "0", "1", "9", "1", "1", "0", "1", "1", "1", "0", "1", "1", "1", "0", "1", "0",
    "0",
];

fn transcript(program: &mut dyn Subject, typed: &[&str]) -> Vec<(String, String)> {
    let typed: Vec<Input> = typed.iter().map(|line| Input::Line((*line).into())).collect();
    let replies = program.replies(&Invocation::default(), &typed).unwrap();
    let stop = |stop: &Stop| match stop {
        Stop::Crashed(crash) => {
            format!("{} at {:?}", crash.kind, crash.frames.iter().find_map(|frame| Some(frame.place.as_ref()?.line)))
        }
        Stop::Over(overrun) => format!("{:?}", overrun.limit),
        other => format!("{other:?}"),
    };
    // A flood is cut off at different lengths.
    replies.iter().map(|reply| (text::shorten(&reply.output, 2000), stop(&reply.stop))).collect()
}

/// Whether the host stands in for chance or the clock, which a real process leaves unseeded.
fn depends_on_chance(build: &Build) -> bool {
    let is_chance = |(_, used): (u16, MemberReference<'_>)| match used.class {
        "nimgrade/Hooks" => !["tick", "returned", "exit", "sleep", "console"].contains(&used.name),
        class => class == "nimgrade/SeededRandom",
    };
    let classes = build.rewritten(Rewriting::Host).unwrap();
    classes.iter().any(|(_, bytes)| ClassFile::parse(bytes).unwrap().pool.references().any(is_chance))
}

struct Bench {
    lab: Lab,
    toolchain: JavaToolchain,
    workspace: Workspace,
}

impl Bench {
    fn new() -> Self {
        let workspace = Workspace::open(Sandbox::new(Mode::Auto, &[]).unwrap()).unwrap();
        Self { lab: Lab::open("stones").unwrap(), toolchain: JavaToolchain::prepare(&workspace, 1).unwrap(), workspace }
    }

    fn build(&self, submission: &Submission) -> Option<Build> {
        let program = crate::lang::program::find(&Java, &self.lab.lang, &submission.files, &[], |_, _| unreachable!())
            .unwrap()
            .into_iter()
            .next()?;
        self.toolchain.classes(&self.workspace, &self.lab.lang, &program).unwrap().ok()
    }

    fn compare_source(&self, text: &str, typed: &[&str]) -> Vec<(String, String)> {
        self.compare("Nim.java", self.build_source(text), typed)
    }

    fn subject(&self, build: Build) -> JavaSubject<'_> {
        let (support, limits) = (&self.toolchain.support, self.lab.lang.limits);
        JavaSubject::new(
            &self.workspace,
            support,
            build,
            limits,
            HostJvm::start(&self.workspace, support, &limits).unwrap(),
        )
    }

    fn build_source(&self, text: &str) -> Build {
        let files = vec![SourceFile { path: "Nim.java".into(), text: text.into() }];
        self.build(&Submission { files, ..Submission::default() }).unwrap()
    }

    /// Gives the transcript on which the two agree.
    fn compare(&self, id: &str, build: Build, typed: &[&str]) -> Vec<(String, String)> {
        let Self { lab, toolchain: JavaToolchain { support, .. }, workspace } = self;
        // The classes exactly as the compiler made them.
        let classes = tempfile::tempdir().unwrap();
        for class in &build.classes {
            let path = classes.path().join(class.file.name().replace('.', "/") + ".class");
            crate::base::files::write(&path, &class.file.to_bytes()).unwrap();
        }
        let (java, main) = (support.jdk.tool("java"), build.main.as_ref().unwrap());
        let plain = format!("'{}' -Xmx64m -Djdk.console=java.base -cp . {main}", java.display());
        let mut process = command::prepare(workspace, &plain, classes.path(), &[], &lab.lang).unwrap();
        let mut host = self.subject(build);
        let real = transcript(&mut process, typed);
        // Twice, since the second run must not see the first one's static fields.
        for _ in 0..2 {
            assert_eq!(transcript(&mut host, typed), real, "{id}");
        }
        real
    }
}

#[test]
fn the_host_and_a_real_java_process_give_the_same_transcripts() {
    let bench = Bench::new();
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus/labelled/stones/submissions");
    let mut compared = 0;
    for folder in std::fs::read_dir(corpus).unwrap() {
        let submission = Submission::open(&folder.unwrap().path()).unwrap();
        if let Some(build) = bench.build(&submission).filter(|build| !depends_on_chance(build)) {
            bench.compare(&submission.id, build, &TYPED);
            compared += 1;
        }
    }
    assert!(compared >= 30, "only {compared} programs were compared");
}

#[test]
fn every_run_starts_from_fresh_static_fields() {
    const SOURCE: &str = r#"class Nim {
        static final int CONSTANT = 3;
        static final int[] PILES = {1};
        static final Object LATE;
        static long count; static boolean flag; static char letter; static double part; static String text;
        static int first = ++Nim.second, second;
        static { System.out.print("start "); LATE = new java.util.Scanner(System.in).next(); }
        public static void main(String[] args) {
            System.out.print("main ");
            System.out.println(CONSTANT + " " + PILES[0]++ + count++ + flag + (int) letter++ + part++ + text + first + LATE + Other.next());
            flag = true; text = "used";
        }
    }
    class Other { OTHER }"#;
    let bench = Bench::new();
    for other in [
        "static final int ONE = 1; static int next() { return ONE; }",
        "static int calls; static int next() { return ++calls; }",
        "static final int[] CALLS = {0}; static int next() { return ++CALLS[0]; }",
        r#"static { System.out.print("other "); } static int next() { return 1; }"#,
    ] {
        let replies = bench.compare_source(&SOURCE.replace("OTHER", other), &["x"]);
        assert!(replies[1].0.ends_with("3 10false00.0null1x1\n"), "{replies:?}");
    }
    let fails = "class Nim { static int none;\nstatic int broken = 1 / none; public static void main(String[] a) {} }";
    assert_eq!(bench.compare_source(fails, &[])[0].1, "java.lang.ArithmeticException at Some(2)");
}

#[test]
fn the_hosts_screen_prints_as_system_out_does() {
    const SOURCE: &str = r#"class Nim {
        public static void main(String[] args) {
            for (char half : "a\uD83D\uDE00\u00e9".toCharArray()) { System.out.print("" + half); }
            System.out.print((String) null);
            System.out.printf("%s%d%n", "", 1);
            System.out.println(2.5);
            System.out.println("\uD83D\uDE00 ok");
            System.out.close();
            System.out.println("closed");
        }
    }"#;
    assert_eq!(Bench::new().compare_source(SOURCE, &[])[0].0, "a😀énull1\n2.5\n😀 ok\n");
}

fn rewritten_code_names(build: &Build, name: &str) -> bool {
    let classes = build.rewritten(Rewriting::Host).unwrap();
    classes.iter().any(|(_, bytes)| ClassFile::parse(bytes).unwrap().pool.texts().any(|text| text == name))
}

#[test]
fn another_class_is_initialised_where_and_as_the_jvm_does_it() {
    const SOURCE: &str = r#"class Nim {
        static int say(String text) { System.out.print(text + " "); return text.length(); }
        public static void main(String[] args) {
            say("main" + Late.CONSTANT);
            for (int turn = 0; turn < 2; turn++) {
                try { USE; } catch (Exception caught) { say("exception"); } catch (Error caught) { say(caught.getClass().getName()); }
            }
            say("end" + Late.count + Other.seen);
        }
    }
    class Late { static final int CONSTANT = 3; static int count = Nim.say("late") + Other.seen; START
        Late(int size) { count += size; } static int next() { while (count < 9) { count++; } return ++count; } }
    class Other { static int seen = Late.count + Nim.say("other"); }"#;
    let bench = Bench::new();
    let starts = ["", "static { count /= count - count; }"];
    for (first_use, start) in [
        ("Late.count += say(\"value\")", starts[0]),
        ("Late.count = say(\"value\")", starts[0]),
        ("new Late(args.length > 0 ? 1 : say(\"argument\"))", starts[0]),
        ("java.util.function.IntSupplier next = Late::next; say(\"made\"); next.getAsInt()", starts[0]),
        ("Other.seen++", starts[0]),
        ("Late.next()", starts[1]),
    ] {
        let build = bench.build_source(&SOURCE.replace("USE", first_use).replace("START", start));
        assert!(rewritten_code_names(&build, restart::GUARD));
        assert!(bench.compare(first_use, build, &[])[0].0.starts_with("main3 "));
    }
    for unguarded in ["Class.forName(\"Late\")", "new Late(1) {}"] {
        let build = bench.build_source(&SOURCE.replace("USE", unguarded).replace("START", ""));
        assert!(!rewritten_code_names(&build, restart::GUARD));
    }
}

#[test]
fn the_hosts_scanner_reads_and_waits_as_the_real_one_does() {
    const SOURCE: &str = r#"import java.util.*;
    class Nim {
        public static void main(String[] args) {
            Random calls = new Random(1);
            Scanner in = null;
            for (int turn = 0; ; turn++) {
                in = turn % 6 == 0 ? new Scanner(System.in) : in;
                int call = calls.nextInt(8);
                try {
                    System.out.println(call + ":" + (call == 0 ? in.hasNext() : call == 1 ? in.hasNextDouble()
                        : call == 2 ? in.hasNextInt() : call == 3 ? in.hasNextLine() : call == 4 ? in.next()
                        : call == 5 ? (Object) in.nextDouble() : call == 6 ? (Object) in.nextInt() : in.nextLine()));
                } catch (InputMismatchException refused) {
                    System.out.println(refused);
                }
                if (turn == 1500) { in.close(); in.nextInt(); }
            }
        }
    }"#;
    let tokens = "7 -0 007 +5 12 1,000 999999999 2147483647 2147483648 -2147483648 1.5 -2. .5 1e3 NaN 3x - y _ \t é ٣";
    let tokens: Vec<&str> = tokens.split(' ').chain(["", "", "4", "no"]).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut line = || (0..rng.usize(..4)).map(|_| tokens[rng.usize(..tokens.len())]).collect::<Vec<_>>().join(" ");
    let typed: Vec<String> = (0..900).map(|_| line()).collect();
    let bench = Bench::new();
    let build = bench.build_source(SOURCE);
    assert!(rewritten_code_names(&build, "nimgrade/Scanner"));
    let replies = bench.compare("Nim.java", build, &Vec::from_iter(typed.iter().map(String::as_str)));
    assert_eq!(replies[replies.len() - 1].1, "java.lang.IllegalStateException at Some(16)");
    let other = bench.build_source(&SOURCE.replace("in.close()", "in.useRadix(16)"));
    assert!(!rewritten_code_names(&other, "nimgrade/Scanner"));
}

#[test]
fn a_crash_names_the_real_scanner() {
    let bench = Bench::new();
    for (value, said) in
        [("null", "java.util.Scanner.nextInt()"), ("new Scanner(System.in)", "java.util.Scanner.nextInt")]
    {
        let source = format!(
            "import java.util.*; class Nim {{ static Scanner in = {value}; public static void main(String[] a) {{ in.nextInt(); }} }}"
        );
        let mut subject = bench.subject(bench.build_source(&source));
        let reply = subject.replies(&Invocation::default(), &[Input::Line("x".into())]).unwrap().pop().unwrap();
        let crash = format!("{:?}", reply.stop);
        assert!(crash.contains(said) && !crash.contains("nimgrade"), "{crash}");
    }
}

#[test]
fn no_damage_to_a_class_file_or_a_packet_makes_a_parser_panic() {
    let model =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/reference/java/stones/Nim.java")).unwrap();
    let whole = Bench::new().build_source(&model).classes[0].file.to_bytes();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let (mut bytes, at) = (whole.clone(), rng.usize(..whole.len()));
        bytes[at] = rng.u8(..);
        fuzz::class_file(&bytes);
        fuzz::wire(&bytes[at..]);
    }
}

#[test]
fn a_run_gets_its_own_arguments_and_files_in_either_runner() {
    const SOURCE: &str = r#"class Nim {
        public static void main(String[] args) {
            System.out.print(String.join("|", args) + new java.io.File("in.txt").length());
        }
    }"#;
    let bench = Bench::new();
    let mut subject = bench.subject(bench.build_source(SOURCE));
    let files = vec![DataFile { path: "in.txt".into(), bytes: b"abc".into() }];
    let run = Invocation { seed: 0, args: vec!["a b".into(), String::new()], files, ..Invocation::default() };
    for _ in 0..2 {
        assert_eq!(subject.start(&run).unwrap().output, "a b|3");
        assert_eq!(subject.start(&Invocation::default()).unwrap().output, "0");
        subject.switch_to_processes().unwrap();
    }
}

#[test]
fn objects_of_any_class_take_and_give_plain_values() {
    const SOURCE: &str = r#"class Shelf {
        private double rate;
        private final java.util.List<String> titles;
        Shelf(java.util.List<String> titles) { this.titles = titles; }
        double cost(long[] days, char mark) { titles.add("" + mark); return rate * days[1]; }
    }"#;
    let bench = Bench::new();
    let mut subject = bench.subject(bench.build_source(SOURCE));
    let classes = subject.classes().unwrap();
    let (constructor, method) = (&classes[0].constructors[0].parameters, &classes[0].methods[0].parameters);
    let text = Value::text;
    let request =
        |target, name, parameters, args| Request { class: "Shelf", name, parameters, ..Request::of(target, args) };
    let (titles, rate) = ([Value::List(vec![text("é")])], [Value::Float(0.5)]);
    let [none, two] = [&[][..], &[0, 3]].map(|days| [Value::integers(days), text("x")]);
    let requests = [
        Request { keep: Some(1), ..request(Target::Constructor, "Shelf", constructor, &titles) },
        request(Target::Assignment(1), "rate", &[], &rate),
        request(Target::Method(1), "cost", method, &none),
        request(Target::Method(1), "cost", method, &two),
        request(Target::Field(1), "titles", &[], &[]),
    ];
    let library = subject.library().unwrap();
    library.reset(0).unwrap();
    let outcomes: Vec<_> = library.observe(&requests).unwrap().into_iter().map(|seen| seen.outcome).collect();
    assert!(
        matches!(&outcomes[2], Err(Stop::Crashed(crash)) if crash.short_kind() == "ArrayIndexOutOfBoundsException")
    );
    assert_eq!(outcomes[3..], [Ok(Value::Float(1.5)), Ok(Value::List(vec![text("é"), text("x"), text("x")]))]);
}
