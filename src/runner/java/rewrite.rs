//! The one class rewriter. It points a submission at `host/Hooks.java` for exit, sleep, chance,
//! the clock and the console, and at `host/Numbers.java` for a quicker `nextInt`. It also counts
//! loop turns, and watches what the lab's method returns.

use anyhow::Result;

use super::bytecode::{Code, INVOKESPECIAL, INVOKESTATIC, INVOKEVIRTUAL, IRETURN, Instruction};
use super::classfile::{ClassFile, PRIVATE, PROTECTED, PUBLIC, Pool, Reference};

const HOOKS: &str = "nimgrade/Hooks";
const NUMBERS: &str = "nimgrade/Numbers";

const STAND_INS: [(&str, &str); 3] = [
    ("java/io/Console", "nimgrade/Terminal"),
    ("java/util/concurrent/ThreadLocalRandom", "nimgrade/SeededRandom"),
    ("java/security/SecureRandom", "nimgrade/SeededRandom"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Host,
    /// A plain `java` process, where only the lab's method is watched.
    Process,
}

fn hook<'a>(name: &'a str, descriptor: &'a str) -> Reference<'a> {
    Reference { class: HOOKS, name, descriptor }
}

/// The hook that replaces a static method.
fn static_hook(method: Reference<'_>) -> Option<(&str, &str)> {
    let Reference { class, name, descriptor } = method;
    let name = match (class, name, descriptor.starts_with("()")) {
        ("java/lang/System", "exit" | "console" | "nanoTime" | "currentTimeMillis", _)
        | ("java/lang/Thread", "sleep", _)
        | ("java/lang/Math" | "java/lang/StrictMath", "random", _)
        | ("java/util/UUID", "randomUUID", _) => name,
        ("java/util/Collections", "shuffle", _) if descriptor == "(Ljava/util/List;)V" => name,
        ("java/time/Instant", "now", true) => "instant",
        ("java/time/LocalTime", "now", true) => "localTime",
        ("java/time/LocalDateTime", "now", true) => "localDateTime",
        ("java/util/Calendar", "getInstance", true) => "calendar",
        ("java/util/random/RandomGenerator", "getDefault", _) => return Some(("generator", "()Ljava/util/Random;")),
        _ => return None,
    };
    Some((name, descriptor))
}

/// Whether a class reaches the console or the process by a way that the host cannot stand in for.
pub fn needs_process(class: &ClassFile) -> bool {
    let direct = |(_, used): (u16, Reference<'_>)| {
        matches!(
            (used.class, used.name),
            ("java/io/FileDescriptor", "in" | "out" | "err")
                | ("java/lang/ProcessBuilder", "start")
                | ("java/lang/Runtime", "exec" | "addShutdownHook")
                | ("java/lang/System", "inheritedChannel")
        )
    };
    class.pool.references().any(direct)
        || class.pool.texts().any(|text| ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/tty"].contains(&text))
}

pub fn rewrite(class: &ClassFile, watched: Option<&str>, target: Target) -> Result<ClassFile> {
    let mut class = class.clone();
    let ClassFile { pool, methods, .. } = &mut class;
    if target == Target::Host {
        STAND_INS.iter().for_each(|(from, to)| pool.rename_class(from, to));
        let original = pool.clone();
        for (index, (name, descriptor)) in
            original.references().filter_map(|(index, used)| Some((index, static_hook(used)?)))
        {
            pool.redirect(index, hook(name, descriptor))?;
        }
    }
    for method in methods {
        // The handout writes `static void main`, which `java` itself refuses before release 25.
        if pool.text(method.name) == "main" {
            method.flags = method.flags & !(PRIVATE | PROTECTED) | PUBLIC;
        }
        let watch = Some(pool.text(method.name)) == watched && pool.text(method.descriptor).ends_with(")Z");
        let Some(attribute) = method.attributes.iter_mut().find(|attribute| pool.text(attribute.name) == "Code") else {
            continue;
        };
        let mut code = Code::parse(&attribute.bytes)?;
        for instruction in &mut code.instructions {
            if watch && instruction.bytes[0] == IRETURN {
                instruction.before =
                    Some(pool.add_method(hook(if target == Target::Host { "returned" } else { "mark" }, "(Z)Z"))?);
            } else if target == Target::Host {
                hook_into(instruction, pool)?;
            }
        }
        attribute.bytes = code.to_bytes(pool)?;
    }
    Ok(class)
}

/// The static method that replaces an instance method, and takes the instance first.
fn instance_hook(method: Reference<'_>) -> Option<Reference<'static>> {
    let numbers = |name: &'static str, descriptor: &'static str| Reference { class: NUMBERS, name, descriptor };
    Some(match (method.class, method.name, method.descriptor) {
        ("java/lang/Runtime", "exit" | "halt", _) => hook("exit", "(Ljava/lang/Runtime;I)V"),
        ("java/util/concurrent/TimeUnit", "sleep", _) => hook("sleep", "(Ljava/util/concurrent/TimeUnit;J)V"),
        ("java/util/Scanner", "nextInt", "()I") => numbers("nextInt", "(Ljava/util/Scanner;)I"),
        ("java/util/Scanner", "hasNextInt", "()Z") => numbers("hasNextInt", "(Ljava/util/Scanner;)Z"),
        _ => return None,
    })
}

fn hook_into(instruction: &mut Instruction, pool: &mut Pool) -> Result<()> {
    if instruction.jumps_back() {
        instruction.before = Some(pool.add_method(hook("tick", "()V"))?);
    }
    let Some(callee) = instruction.callee().and_then(|index| pool.reference(index)) else { return Ok(()) };
    if let Some(hook) = instance_hook(callee).filter(|_| instruction.bytes[0] == INVOKEVIRTUAL) {
        instruction.call(INVOKESTATIC, pool.add_method(hook)?);
        return Ok(());
    }
    let argument = match (callee.class, callee.name, callee.descriptor) {
        ("java/util/Random" | "java/util/SplittableRandom", "<init>", "()V") => "seed",
        ("java/util/Date", "<init>", "()V") => "currentTimeMillis",
        _ => return Ok(()),
    };
    let class = callee.class.to_owned();
    instruction.before = Some(pool.add_method(hook(argument, "()J"))?);
    instruction.call(INVOKESPECIAL, pool.add_method(Reference { class: &class, name: "<init>", descriptor: "(J)V" })?);
    Ok(())
}
