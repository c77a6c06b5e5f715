//! Edits a method's code: inserts static calls, and moves every offset that they shift.

use anyhow::{Context, Result, bail};

use super::classfile::{Attribute, Bytes, MemberInfo, Pool, write_attributes};

pub const IRETURN: u8 = 172;
pub const INVOKEVIRTUAL: u8 = 182;
pub const INVOKESPECIAL: u8 = 183;
pub const INVOKESTATIC: u8 = 184;
const INVOKEINTERFACE: u8 = 185;
const NOP: u8 = 0;
const DUP: u8 = 89;
pub const GETSTATIC: u8 = 178;
const PUTSTATIC: u8 = 179;
const GETFIELD: u8 = 180;
const NEW: u8 = 187;
const TABLESWITCH: u8 = 170;
const LOOKUPSWITCH: u8 = 171;
/// A call and a `nop` or a `dup`: four bytes, so that the padding of every `switch` stays right.
const INSERTED: usize = 4;

pub struct Instruction {
    at: usize,
    pub bytes: Vec<u8>,
    /// A static method to call first. Before a field is read, it is given the field's object.
    pub before: Option<u16>,
}

impl Instruction {
    fn constant(&self) -> u16 {
        u16::from_be_bytes([self.bytes[1], self.bytes[2]])
    }

    /// The constant that a call names.
    pub fn callee(&self) -> Option<u16> {
        (INVOKEVIRTUAL..=INVOKESTATIC).contains(&self.bytes[0]).then(|| self.constant())
    }

    /// The constant that names the instance field which it reads.
    pub fn field_read(&self) -> Option<u16> {
        (self.bytes[0] == GETFIELD).then(|| self.constant())
    }

    /// The class that the JVM initialises here, unless it has done so before.
    pub fn class_initialised<'a>(&self, pool: &'a Pool) -> Option<&'a str> {
        match self.bytes[0] {
            NEW => Some(pool.class(self.constant())),
            GETSTATIC | PUTSTATIC | INVOKESTATIC => Some(pool.reference(self.constant())?.class),
            _ => None,
        }
    }

    /// In place of another call, whose length it keeps.
    pub fn call(&mut self, opcode: u8, method: u16) {
        let length = self.bytes.len();
        self.bytes = [&[opcode], &method.to_be_bytes()[..]].concat();
        self.bytes.resize(length, NOP);
    }

    /// The constant that a call of an object's method names, unless that is a call of `super`.
    pub fn dispatched_callee(&self) -> Option<u16> {
        [INVOKEVIRTUAL, INVOKEINTERFACE].contains(&self.bytes[0]).then(|| self.constant())
    }

    /// Where each jump offset stands among the bytes, and its width.
    fn jumps(&self) -> Vec<(usize, usize)> {
        let table = 4 - self.at % 4;
        let every = |step: usize| {
            [table].into_iter().chain((table + 12..self.bytes.len()).step_by(step)).map(|at| (at, 4)).collect()
        };
        match self.bytes[0] {
            153..=168 | 198 | 199 => vec![(1, 2)],
            200 | 201 => vec![(1, 4)],
            TABLESWITCH => every(4),
            LOOKUPSWITCH => every(8),
            _ => Vec::new(),
        }
    }

    fn offset(&self, (at, width): (usize, usize)) -> isize {
        let bytes = &self.bytes[at..at + width];
        bytes[1..].iter().fold(isize::from(bytes[0] as i8), |offset, byte| offset << 8 | isize::from(*byte))
    }

    pub fn jumps_back(&self) -> bool {
        self.jumps().into_iter().any(|jump| self.offset(jump) <= 0)
    }
}

fn length(code: &[u8], at: usize) -> Result<usize> {
    let table = 4 - at % 4;
    let word = |index: usize| Bytes(code.get(at + table + 4 * index..).unwrap_or(&[])).u32();
    Ok(match code[at] {
        16 | 18 | 21..=25 | 54..=58 | 169 | 188 => 2,
        17 | 19 | 20 | 132 | 153..=168 | 178..=184 | 187 | 189 | 192 | 193 | 198 | 199 => 3,
        197 => 4,
        185 | 186 | 200 | 201 => 5,
        196 if code.get(at + 1) == Some(&132) => 6,
        196 => 4,
        TABLESWITCH => table + 16 + 4 * word(2)?.wrapping_sub(word(1)?) as usize,
        LOOKUPSWITCH => table + 8 + 8 * word(1)? as usize,
        0..=201 => 1,
        opcode => bail!("unknown opcode {opcode}"),
    })
}

/// The contents of a `CodeAttribute` attribute.
pub struct CodeAttribute {
    /// The most stack slots, and the most local variables.
    sizes: [u16; 2],
    pub instructions: Vec<Instruction>,
    handlers: Vec<[u16; 4]>,
    attributes: Vec<Attribute>,
}

impl CodeAttribute {
    /// Does nothing to a method that has no code.
    pub fn edit(
        method: &mut MemberInfo,
        pool: &mut Pool,
        change: impl FnOnce(&mut Self, &mut Pool) -> Result<()>,
    ) -> Result<()> {
        if let Some(attribute) = method.attributes.iter_mut().find(|attribute| pool.text(attribute.name) == "Code") {
            let mut code = Self::parse(&attribute.bytes)?;
            change(&mut code, pool)?;
            attribute.bytes = code.to_bytes(pool)?;
        }
        Ok(())
    }

    fn parse(attribute: &[u8]) -> Result<Self> {
        let mut bytes = Bytes(attribute);
        let (sizes, size) = ([bytes.u16()?, bytes.u16()?], bytes.u32()?);
        let code = bytes.take(size as usize)?;
        let (mut instructions, mut at) = (Vec::new(), 0);
        while at < code.len() {
            let bytes = Bytes(&code[at..]).take(length(code, at)?)?;
            instructions.push(Instruction { at, bytes: bytes.to_vec(), before: None });
            at += bytes.len();
        }
        let handlers = (0..bytes.u16()?)
            .map(|_| Ok([bytes.u16()?, bytes.u16()?, bytes.u16()?, bytes.u16()?]))
            .collect::<Result<_>>()?;
        Ok(Self { sizes, instructions, handlers, attributes: bytes.attributes()? })
    }

    fn to_bytes(&self, pool: &Pool) -> Result<Vec<u8>> {
        let edited: Vec<usize> = self
            .instructions
            .iter()
            .filter(|instruction| instruction.before.is_some())
            .map(|instruction| instruction.at)
            .collect();
        // A jump to an instruction lands on the call before it.
        let moved = |at: usize| {
            u16::try_from(at + INSERTED * edited.partition_point(|edit| *edit < at)).context("the method is too long")
        };
        let mut code = Vec::new();
        for instruction in &self.instructions {
            if let Some([high, low]) = instruction.before.map(u16::to_be_bytes) {
                let is_read = instruction.field_read().is_some();
                code.extend(if is_read { [DUP, INVOKESTATIC, high, low] } else { [INVOKESTATIC, high, low, NOP] });
            }
            let at = code.len();
            code.extend(&instruction.bytes);
            for (field, width) in instruction.jumps() {
                let target = moved(instruction.at.wrapping_add_signed(instruction.offset((field, width))) & 0xffff)?;
                let offset = i16::try_from(isize::try_from(target)? - at as isize).context("a jump is too long")?;
                code[at + field..at + field + width].copy_from_slice(&i32::from(offset).to_be_bytes()[4 - width..]);
            }
        }
        u16::try_from(code.len()).context("the method is too long")?;
        // An inserted call leaves at most one long on the stack.
        let mut out: Vec<u8> =
            [self.sizes[0].saturating_add(2), self.sizes[1]].into_iter().flat_map(u16::to_be_bytes).collect();
        out.extend((code.len() as u32).to_be_bytes());
        out.extend(code);
        out.extend((self.handlers.len() as u16).to_be_bytes());
        for [start, end, handler, class] in &self.handlers {
            for number in [moved((*start).into())?, moved((*end).into())?, moved((*handler).into())?, *class] {
                out.extend(number.to_be_bytes());
            }
        }
        let mut attributes = Vec::new();
        for attribute in &self.attributes {
            let bytes = match pool.text(attribute.name) {
                "LineNumberTable" => move_lines(Bytes(&attribute.bytes), &moved)?,
                "StackMapTable" => move_frames(Bytes(&attribute.bytes), &moved)?,
                // The others only serve debuggers, and their offsets would now be wrong.
                _ => continue,
            };
            attributes.push(Attribute { name: attribute.name, bytes });
        }
        write_attributes(&attributes, &mut out);
        Ok(out)
    }
}

type Moved<'a> = &'a dyn Fn(usize) -> Result<u16>;

fn move_lines(mut table: Bytes<'_>, moved: Moved<'_>) -> Result<Vec<u8>> {
    let mut out = table.take(2)?.to_vec();
    while !table.0.is_empty() {
        out.extend(moved(table.u16()?.into())?.to_be_bytes());
        out.extend(table.take(2)?);
    }
    Ok(out)
}

/// Writes every frame in its extended form, which has room for any offset.
fn move_frames(mut table: Bytes<'_>, moved: Moved<'_>) -> Result<Vec<u8>> {
    const ONE_STACK_ITEM: u8 = 247;
    const SAME: u8 = 251;
    const FULL: u8 = 255;
    let mut out = table.take(2)?.to_vec();
    let (mut next_old, mut next_new) = (0, 0);
    while !table.0.is_empty() {
        let (kind, delta) = match table.u8()? {
            kind @ 0..64 => (SAME, kind.into()),
            kind @ 64..128 => (ONE_STACK_ITEM, (kind - 64).into()),
            kind => (kind, table.u16()?),
        };
        let old = next_old + usize::from(delta);
        let new = moved(old)?;
        out.push(kind);
        out.extend(new.wrapping_sub(next_new).to_be_bytes());
        (next_old, next_new) = (old + 1, new.wrapping_add(1));
        for _ in 0..if kind == FULL { 2 } else { 1 } {
            let types = match kind {
                FULL => table.u16().inspect(|count| out.extend(count.to_be_bytes()))?,
                ONE_STACK_ITEM => 1,
                _ => kind.saturating_sub(SAME).into(),
            };
            for _ in 0..types {
                match table.u8().inspect(|tag| out.push(*tag))? {
                    7 => out.extend(table.take(2)?),
                    // An uninitialised object is named by the offset of its `new`, and not of a call before that.
                    8 => out.extend((moved(usize::from(table.u16()?) + 1)? - 1).to_be_bytes()),
                    _ => {}
                }
            }
        }
    }
    Ok(out)
}
