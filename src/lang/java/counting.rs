//! Makes a class count its work in `host/Work.java`.

use anyhow::Result;

use super::bytecode::{CodeAttribute, INVOKESTATIC, Instruction};
use super::classfile::{MemberReference, Pool};

const COLLECTIONS: [&str; 10] = [
    "Collection",
    "List",
    "ArrayList",
    "LinkedList",
    "Vector",
    "Stack",
    "Queue",
    "Deque",
    "ArrayDeque",
    "PriorityQueue",
];
/// The methods of those whose work depends on the collection. `Work` has each, and takes the collection first.
const MEASURED: [(&str, &str); 6] = [
    ("contains", "(Ljava/lang/Object;)Z"),
    ("remove", "(Ljava/lang/Object;)Z"),
    ("indexOf", "(Ljava/lang/Object;)I"),
    ("get", "(I)Ljava/lang/Object;"),
    ("remove", "(I)Ljava/lang/Object;"),
    ("add", "(ILjava/lang/Object;)V"),
];

fn work<'a>(name: &'a str, descriptor: &'a str) -> MemberReference<'a> {
    MemberReference { class: "nimgrade/Work", name, descriptor }
}

pub fn count_in(code: &mut CodeAttribute, pool: &mut Pool) -> Result<()> {
    for (at, instruction) in code.instructions.iter_mut().enumerate() {
        count_library(instruction, pool)?;
        if instruction.jumps_back() || (at == 0 && instruction.before.is_none()) {
            instruction.before = Some(pool.add_method(work("turn", "()V"))?);
        }
    }
    Ok(())
}

fn count_library(instruction: &mut Instruction, pool: &mut Pool) -> Result<()> {
    let dispatched = instruction.dispatched_callee();
    let Some(callee) = dispatched.or(instruction.callee()).and_then(|index| pool.reference(index)) else {
        return Ok(());
    };
    let is_collection = callee.class.strip_prefix("java/util/").is_some_and(|class| COLLECTIONS.contains(&class));
    let measured = MEASURED.into_iter().find(|known| *known == (callee.name, callee.descriptor));
    if let Some((name, descriptor)) = measured.filter(|_| is_collection && dispatched.is_some()) {
        let descriptor = descriptor.replacen('(', "(Ljava/util/Collection;", 1);
        instruction.call(INVOKESTATIC, pool.add_method(work(name, &descriptor))?);
    } else if let Some(descriptor) = sized_last_argument(callee) {
        instruction.before = Some(pool.add_method(work("through", descriptor))?);
    }
    Ok(())
}

/// For a call that goes through all of its last argument, or through so many items: the descriptor that passes that on.
fn sized_last_argument(MemberReference { class, name, descriptor }: MemberReference<'_>) -> Option<&'static str> {
    let takes_collection =
        ["(Ljava/util/Collection;)", "(Ljava/util/List;)"].iter().any(|it| descriptor.starts_with(it));
    match (class, name) {
        ("java/lang/System", "arraycopy") => Some("(I)I"),
        ("java/util/Arrays", "copyOf") if descriptor.contains("I)") => Some("(I)I"),
        ("java/util/Arrays", "sort") if descriptor == "([I)V" => Some("([I)[I"),
        ("java/util/Arrays", "sort") if descriptor == "([Ljava/lang/Object;)V" => {
            Some("([Ljava/lang/Object;)[Ljava/lang/Object;")
        }
        (_, "<init>" | "addAll" | "sort" | "min" | "max" | "reverse")
            if takes_collection && class.starts_with("java/util/") =>
        {
            Some("(Ljava/lang/Object;)Ljava/lang/Object;")
        }
        _ => None,
    }
}
