//! The one class rewriter. It points a submission at `host/Hooks.java` for exit, sleep, chance,
//! the clock and the console, and at `host/Scanner.java` for quicker reading. It also counts
//! loop turns, and watches the lab's member: what a method returns, or whose field is read.

use anyhow::Result;

use super::build::INSTANCE_MAIN_RELEASE;
use super::bytecode::{CodeAttribute, INVOKESPECIAL, INVOKESTATIC, INVOKEVIRTUAL, IRETURN, Instruction};
use super::classfile::{ClassFile, MemberReference, PRIVATE, PROTECTED, PUBLIC, Pool};
use super::counting;

const HOOKS: &str = "nimgrade/Hooks";
const CHANCE: &str = "nimgrade/Chance";
const COMMANDS: &str = "nimgrade/Commands";
const BACKGROUND: &str = "nimgrade/Background";

const DATES: &str = "nimgrade/Dates";

/// What a class is rewritten for.
#[derive(Clone, Copy, PartialEq)]
pub enum Rewriting {
    Host,
    /// A host that is used once, and so needs no trick for speed and no way to stop a loop.
    PlainHost,
    /// A host that measures the work of calls.
    Counting,
    Process,
}

const HOSTS_STAND_INS: [(&str, &str); 2] =
    [("java/util/Timer", "nimgrade/Background$RunTimer"), ("java/io/Console", "nimgrade/Terminal")];
const SEEDED_STAND_INS: [(&str, &str); 2] = [
    ("java/util/concurrent/ThreadLocalRandom", "nimgrade/SeededRandom"),
    ("java/security/SecureRandom", "nimgrade/SeededRandom"),
];

const SCANNER: &str = "java/util/Scanner";
/// All that `host/Scanner.java` has.
const QUICK_SCANNER: [(&str, &str); 10] = [
    ("<init>", "(Ljava/io/InputStream;)V"),
    ("close", "()V"),
    ("hasNext", "()Z"),
    ("hasNextDouble", "()Z"),
    ("hasNextInt", "()Z"),
    ("hasNextLine", "()Z"),
    ("next", "()Ljava/lang/String;"),
    ("nextDouble", "()D"),
    ("nextInt", "()I"),
    ("nextLine", "()Ljava/lang/String;"),
];

fn hook<'a>(name: &'a str, descriptor: &'a str) -> MemberReference<'a> {
    MemberReference { class: HOOKS, name, descriptor }
}

/// Whether a class deals in dates or times of day, and not only in a clock's bare number.
pub fn uses_dates(class: &ClassFile) -> bool {
    let is_for_dates =
        |class: &str| class.starts_with("java/time/") || class.contains("Date") || class.contains("Calendar");
    let classes = class.pool.references().map(|(_, used)| used.class);
    classes.filter(|class| class.starts_with("java/") && *class != "java/time/Duration").any(is_for_dates)
}

/// The hook that gives the real time, moved on by the pauses that were not made.
fn date_hook(method: MemberReference<'_>) -> Option<MemberReference<'_>> {
    let name = match (method.class, method.name, method.descriptor.starts_with("()")) {
        ("java/lang/System", "currentTimeMillis", _) => method.name,
        ("java/time/Instant", "now", true) => "instant",
        ("java/time/LocalTime", "now", true) => "localTime",
        ("java/time/LocalDateTime", "now", true) => "localDateTime",
        ("java/util/Calendar", "getInstance", true) => "calendar",
        _ => return None,
    };
    Some(MemberReference { class: DATES, name, ..method })
}

/// The hook that replaces a static method.
fn static_hook(method: MemberReference<'_>) -> Option<(&str, &str)> {
    let MemberReference { class, name, descriptor } = method;
    let name = match (class, name) {
        ("java/lang/System", "exit" | "console" | "nanoTime" | "currentTimeMillis")
        | ("java/lang/Thread", "sleep")
        | ("java/lang/Math" | "java/lang/StrictMath", "random")
        | ("java/util/UUID", "randomUUID") => name,
        ("java/util/Collections", "shuffle") if descriptor == "(Ljava/util/List;)V" => name,
        ("java/util/random/RandomGenerator", "getDefault") => return Some(("generator", "()Ljava/util/Random;")),
        ("java/util/random/RandomGenerator", "of") => {
            return Some(("generator", "(Ljava/lang/String;)Ljava/util/Random;"));
        }
        _ => return None,
    };
    Some((name, descriptor))
}

/// Whether a class reaches the console or the process by a way that the host cannot stand in for.
pub fn needs_process(class: &ClassFile) -> bool {
    let direct = |(_, used): (u16, MemberReference<'_>)| {
        matches!(
            (used.class, used.name),
            ("java/io/FileDescriptor", "in" | "out" | "err")
                | ("java/lang/Runtime", "addShutdownHook")
                | ("java/lang/System", "inheritedChannel")
        ) || ((used.class, used.name) == ("java/lang/Runtime", "exec") && instance_hook(used).is_none())
    };
    class.pool.references().any(direct)
        || class.pool.texts().any(|text| ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/tty"].contains(&text))
}

pub fn has_threads(class: &ClassFile) -> bool {
    const STARTERS: [&str; 4] = ["Executor", "CompletableFuture", "java/util/Timer", "Thread$Builder"];
    class.pool.references().any(|(_, used)| {
        matches!(used.name, "parallel" | "parallelStream")
            || (used.class, used.name) == ("java/lang/Thread", "<init>")
            || STARTERS.iter().any(|name| used.class.contains(name))
    })
}

/// Whether a class draws on threads, on today's date, or on a source of chance that the host leaves as it is.
pub fn escapes_seed(class: &ClassFile) -> bool {
    let escapes = |(_, used): (u16, MemberReference<'_>)| {
        let is_clock = used.class.starts_with("java/time/") && (used.name == "now" || used.name.starts_with("system"));
        let is_other = matches!(
            (used.class, used.name, used.descriptor),
            ("java/util/GregorianCalendar" | "java/util/Date", "<init>", "()V")
                | ("java/util/Calendar" | "java/util/GregorianCalendar", "getInstance", _)
                | ("java/util/random/RandomGeneratorFactory" | "java/lang/ProcessHandle", ..)
                | ("java/lang/System", "identityHashCode" | "currentTimeMillis", _)
                | ("java/lang/Runtime", "freeMemory" | "totalMemory", _)
        );
        is_clock || is_other
    };
    has_threads(class) || class.pool.references().any(escapes)
}

/// Whether the host's own Scanner has all that a class asks of one.
pub fn fits_quick_scanner(class: &ClassFile) -> bool {
    class
        .pool
        .references()
        .all(|(_, used)| used.class != SCANNER || QUICK_SCANNER.contains(&(used.name, used.descriptor)))
}

/// For all classes of a program or none, since they pass Scanners to each other.
pub fn use_quick_scanner(class: &mut ClassFile) {
    class.pool.rename_class(SCANNER, "nimgrade/Scanner");
}

/// Points the constants of a class at the host's stand-ins.
fn redirect(pool: &mut Pool, target: Rewriting, uses_dates: bool) -> Result<()> {
    let is_hosted = target != Rewriting::Process;
    for (from, to) in SEEDED_STAND_INS.iter().chain(if is_hosted { &HOSTS_STAND_INS[..] } else { &[] }) {
        pool.rename_class(from, to);
    }
    for (index, used) in pool.clone().references() {
        let is_wanted = |(name, _): &(&str, &str)| is_hosted || !["exit", "console"].contains(name);
        if uses_dates && let Some(hook) = date_hook(used) {
            pool.redirect(index, hook)?;
        } else if let Some((name, descriptor)) = static_hook(used).filter(is_wanted) {
            pool.redirect(index, hook(name, descriptor))?;
        }
        match (used.class, used.name, used.descriptor) {
            ("java/util/Random", "<init>", "()V") => {
                pool.redirect_constructor(index, hook("generator", "()Ljava/util/Random;"))?;
            }
            ("java/util/concurrent/Executors", "newScheduledThreadPool" | "newSingleThreadScheduledExecutor", _) => {
                pool.redirect(index, MemberReference { class: BACKGROUND, ..used })?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// `uses_dates` is for the whole program, so that all of its clocks agree.
pub fn rewrite(class: &ClassFile, watched: Option<&str>, target: Rewriting, uses_dates: bool) -> Result<ClassFile> {
    let mut class = class.clone();
    let skips_private_main = class.release() >= INSTANCE_MAIN_RELEASE
        && class.methods.iter().any(|method| class.pool.text(method.name) == "main" && method.flags & PRIVATE == 0);
    let ClassFile { pool, methods, .. } = &mut class;
    redirect(pool, target, uses_dates)?;
    let is_hosted = target != Rewriting::Process;
    for method in methods {
        // The handout writes `static void main`, which `java` itself refuses before release 25.
        if pool.text(method.name) == "main" && !skips_private_main {
            method.flags = method.flags & !(PRIVATE | PROTECTED) | PUBLIC;
        }
        let watch = Some(pool.text(method.name)) == watched && pool.text(method.descriptor).ends_with(")Z");
        CodeAttribute::edit(method, pool, |code, pool| {
            for instruction in &mut code.instructions {
                if watch && instruction.bytes[0] == IRETURN {
                    instruction.before =
                        Some(pool.add_method(hook(if is_hosted { "returned" } else { "mark" }, "(Z)Z"))?);
                } else {
                    let field = instruction.field_read().and_then(|index| pool.reference(index));
                    if is_hosted && field.is_some_and(|field| Some(field.name) == watched) {
                        instruction.before = Some(pool.add_method(hook("using", "(Ljava/lang/Object;)V"))?);
                    }
                    hook_into(instruction, pool, target)?;
                }
            }
            if target == Rewriting::Counting { counting::count_in(code, pool) } else { Ok(()) }
        })?;
    }
    Ok(class)
}

/// The static method that replaces an instance method, and takes the instance first.
fn instance_hook(method: MemberReference<'_>) -> Option<MemberReference<'static>> {
    let commands = |name: &'static str, descriptor: &'static str| MemberReference { class: COMMANDS, name, descriptor };
    let chance = |name: &'static str, descriptor: &'static str| MemberReference { class: CHANCE, name, descriptor };
    let is_random = ["java/util/Random", "nimgrade/SeededRandom"].contains(&method.class);
    Some(match (method.class, method.name, method.descriptor) {
        (_, "nextInt", "(I)I") if is_random => chance("nextInt", "(Ljava/util/Random;I)I"),
        (_, "nextInt", "(II)I") if is_random => chance("nextInt", "(Ljava/util/Random;II)I"),
        (_, "nextDouble", "()D") if is_random => chance("nextDouble", "(Ljava/util/Random;)D"),
        ("java/lang/ProcessBuilder", "start", _) => {
            commands("start", "(Ljava/lang/ProcessBuilder;)Ljava/lang/Process;")
        }
        ("java/lang/Runtime", "exec", "(Ljava/lang/String;)Ljava/lang/Process;") => {
            commands("exec", "(Ljava/lang/Runtime;Ljava/lang/String;)Ljava/lang/Process;")
        }
        ("java/lang/Runtime", "exec", "([Ljava/lang/String;)Ljava/lang/Process;") => {
            commands("exec", "(Ljava/lang/Runtime;[Ljava/lang/String;)Ljava/lang/Process;")
        }
        ("java/lang/Runtime", "exit" | "halt", _) => hook("exit", "(Ljava/lang/Runtime;I)V"),
        ("java/util/concurrent/TimeUnit", "sleep", _) => hook("sleep", "(Ljava/util/concurrent/TimeUnit;J)V"),
        _ => return None,
    })
}

fn hook_into(instruction: &mut Instruction, pool: &mut Pool, target: Rewriting) -> Result<()> {
    if target == Rewriting::Host && instruction.jumps_back() {
        instruction.before = Some(pool.add_method(hook("tick", "()V"))?);
    }
    let Some(callee) = instruction.callee().and_then(|index| pool.reference(index)) else { return Ok(()) };
    let is_wanted =
        |hook: &MemberReference<'_>| target != Rewriting::Process || hook.name == "sleep" || hook.class == CHANCE;
    if let Some(hook) = instance_hook(callee).filter(|hook| instruction.bytes[0] == INVOKEVIRTUAL && is_wanted(hook)) {
        instruction.call(INVOKESTATIC, pool.add_method(hook)?);
        return Ok(());
    }
    let argument = match (callee.class, callee.name, callee.descriptor) {
        ("java/util/Random" | "java/util/SplittableRandom", "<init>", "()V") => hook("seed", "()J"),
        ("java/util/Date", "<init>", "()V") => MemberReference { class: DATES, ..hook("currentTimeMillis", "()J") },
        ("java/util/Random", "<init>" | "setSeed", "(J)V") => {
            instruction.before = Some(pool.add_method(hook("withoutDate", "(J)J"))?);
            return Ok(());
        }
        _ => return Ok(()),
    };
    let class = callee.class.to_owned();
    instruction.before = Some(pool.add_method(argument)?);
    instruction
        .call(INVOKESPECIAL, pool.add_method(MemberReference { class: &class, name: "<init>", descriptor: "(J)V" })?);
    Ok(())
}
