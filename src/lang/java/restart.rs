//! Lets the host give a run fresh static fields without a new class loader, which would cost a third of its time.
//! `host/Restart.java` clears a class's static fields, and calls the copy of its initialiser made here.
//!
//! The main class is always initialised first. Any other is initialised at its first use, so the JVM's own
//! initialiser is taken from it, and every use calls a guard.

use anyhow::Result;

use super::bytecode::{CodeAttribute, GETSTATIC, INVOKESTATIC};
use super::classfile::{
    Attribute, ClassFile, FINAL, MemberInfo, MemberReference, PRIVATE, PUBLIC, Pool, STATIC, SYNTHETIC,
    write_attributes,
};
use super::rewrite;

/// The copy's name.
pub const METHOD: &str = "nimgrade$restart";
pub const GUARD: &str = "nimgrade$use";
pub const INITIALISER: &str = "<clinit>";
/// The field that says whether a class has been used in this run.
const IS_USED: &str = "nimgrade$used";
const RETURN: u8 = 177;

fn initialiser(class: &ClassFile) -> Option<usize> {
    class.methods.iter().position(|method| class.pool.text(method.name) == INITIALISER)
}

fn is_variable(pool: &Pool, field: &MemberInfo) -> bool {
    let has_value = field.attributes.iter().any(|attribute| pool.text(attribute.name) == "ConstantValue");
    field.flags & STATIC != 0 && !has_value
}

fn has_state(class: &ClassFile) -> bool {
    initialiser(class).is_some() || class.fields.iter().any(|field| is_variable(&class.pool, field))
}

/// Whether a class could use another in a way that no guard sees, or in two threads at once.
fn evades_guards(class: &ClassFile) -> bool {
    let reflects = |used: MemberReference<'_>| {
        used.class.starts_with("java/lang/reflect/")
            || used.name == "forName"
            || ["java/io/ObjectInputStream", "java/io/ObjectOutputStream"].contains(&used.class)
            || used.class == "java/lang/invoke/MethodHandles"
    };
    class.parent() == "java.lang.Thread"
        || rewrite::has_threads(class)
        || class.pool.references().any(|(_, used)| reflects(used))
}

/// Changes nothing unless a restart would do just what a new loader does.
pub fn prepare(main: &str, classes: &mut [ClassFile]) -> Result<()> {
    let is_late = |class: &ClassFile| class.name() != main && has_state(class);
    let late: Vec<String> = classes.iter().filter(|class| is_late(class)).map(ClassFile::name).collect();
    let can_restart = |class: &ClassFile| class.is_plain() || class.name() != main && !has_state(class);
    // A class shares its parent's static members, and is initialised after it.
    let names: Vec<String> = classes.iter().map(ClassFile::name).collect();
    let inherits =
        |class: &ClassFile| late.contains(&class.parent()) || is_late(class) && names.contains(&class.parent());
    let can_guard = |class: &ClassFile| !inherits(class) && !evades_guards(class);
    if !classes.iter().all(|class| can_restart(class) && (late.is_empty() || can_guard(class))) {
        return Ok(());
    }
    for class in classes {
        let is_late = late.contains(&class.name());
        if !late.is_empty() {
            guard_uses(class, &late)?;
        }
        if is_late || class.name() == main {
            copy_initialiser(class)?;
        }
        if is_late {
            initialise_at_first_use(class)?;
        }
    }
    Ok(())
}

fn guard(class: &str) -> MemberReference<'_> {
    MemberReference { class, name: GUARD, descriptor: "()V" }
}

/// Before each instruction at which the JVM would initialise one of these classes.
fn guard_uses(class: &mut ClassFile, late: &[String]) -> Result<()> {
    let own = class.name();
    for method in &mut class.methods {
        CodeAttribute::edit(method, &mut class.pool, |code, pool| {
            for instruction in &mut code.instructions {
                let used = instruction.class_initialised(pool).unwrap_or("").to_owned();
                if late.iter().any(|name| *name != own && *name == used.replace('/', ".")) {
                    instruction.before = Some(pool.add_method(guard(&used))?);
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn copy_initialiser(class: &mut ClassFile) -> Result<()> {
    for field in class.fields.iter_mut().filter(|field| is_variable(&class.pool, field)) {
        field.flags &= !FINAL;
    }
    let attributes = match initialiser(class) {
        Some(index) => class.methods[index].attributes.clone(),
        None => vec![code_attribute(&mut class.pool, &[RETURN], None)?],
    };
    let (name, descriptor) = (class.pool.add_text(METHOD)?, class.pool.add_text("()V")?);
    class.methods.push(MemberInfo { flags: PRIVATE | STATIC, name, descriptor, attributes });
    Ok(())
}

fn initialise_at_first_use(class: &mut ClassFile) -> Result<()> {
    const IFNE: u8 = 154;
    const LDC_W: u8 = 19;
    let own = class.name().replace('.', "/");
    let ClassFile { pool, methods, fields, .. } = class;
    methods.retain(|method| pool.text(method.name) != INITIALISER);
    // A method reference, or a call of the grader's, comes through no guarded instruction.
    for method in methods.iter_mut() {
        let name = pool.text(method.name);
        if name == "<init>" || method.flags & STATIC != 0 && name != METHOD {
            CodeAttribute::edit(method, pool, |code, pool| {
                let call = pool.add_method(guard(&own))?;
                code.instructions.iter_mut().take(1).for_each(|first| first.before = Some(call));
                Ok(())
            })?;
        }
    }
    let (name, descriptor) = (pool.add_text(IS_USED)?, pool.add_text("Z")?);
    fields.push(MemberInfo { flags: PRIVATE | STATIC | SYNTHETIC, name, descriptor, attributes: Vec::new() });
    let is_used = pool.add_field(MemberReference { class: &own, name: IS_USED, descriptor: "Z" })?;
    let first_use = MemberReference { class: "nimgrade/Restart", name: "firstUse", descriptor: "(Ljava/lang/Class;)V" };
    // if (!isUsed) Restart.firstUse(Own.class);
    let steps =
        [(GETSTATIC, is_used), (IFNE, 9), (LDC_W, pool.add_class(&own)?), (INVOKESTATIC, pool.add_method(first_use)?)];
    let steps = steps.into_iter().flat_map(|(opcode, operand)| [opcode].into_iter().chain(operand.to_be_bytes()));
    let code: Vec<u8> = steps.chain([RETURN]).collect();
    let attributes = vec![code_attribute(pool, &code, Some(code.len() as u8 - 1))?];
    let (name, descriptor) = (pool.add_text(GUARD)?, pool.add_text("()V")?);
    methods.push(MemberInfo { flags: PUBLIC | STATIC | SYNTHETIC, name, descriptor, attributes });
    Ok(())
}

/// For a short method with no variables, at most one value on its stack, and at most one place that it jumps to.
fn code_attribute(pool: &mut Pool, code: &[u8], jump_target: Option<u8>) -> Result<Attribute> {
    let mut bytes = [&[0, 1, 0, 0, 0, 0, 0, code.len() as u8], code, &[0, 0]].concat();
    let name = pool.add_text("StackMapTable")?;
    let frames = jump_target.map(|offset| Attribute { name, bytes: vec![0, 1, offset] });
    write_attributes(frames.as_slice(), &mut bytes);
    Ok(Attribute { name: pool.add_text("Code")?, bytes })
}
