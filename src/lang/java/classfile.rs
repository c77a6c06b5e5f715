//! Just enough of the class-file format (JVMS chapter 4) to list members and to edit code.
//! Everything else is kept as bytes, so class files from future JDKs pass through unharmed.

use anyhow::{Context, Result, bail, ensure};

pub const PUBLIC: u16 = 0x1;
pub const PRIVATE: u16 = 0x2;
pub const PROTECTED: u16 = 0x4;
pub const STATIC: u16 = 0x8;
pub const FINAL: u16 = 0x10;
pub const SYNTHETIC: u16 = 0x1000;

const INTERFACE: u16 = 0x200;
pub const ABSTRACT: u16 = 0x400;
const ENUM: u16 = 0x4000;

const UTF8: u8 = 1;
const CLASS: u8 = 7;
const FIELD_REF: u8 = 9;
const METHOD_REF: u8 = 10;
const INTERFACE_METHOD_REF: u8 = 11;
const NAME_AND_TYPE: u8 = 12;
const METHOD_HANDLE: u8 = 15;

/// Kinds of method handle.
const CALLS_STATIC: u8 = 6;
const CONSTRUCTS: u8 = 8;

pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).context("the class file is cut short")
    }

    pub fn u8(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    pub fn u16(&mut self) -> Result<u16> {
        Ok(u16::from_be_bytes(self.take(2)?.try_into()?))
    }

    pub fn u32(&mut self) -> Result<u32> {
        Ok(u32::from_be_bytes(self.take(4)?.try_into()?))
    }

    pub fn attributes(&mut self) -> Result<Vec<Attribute>> {
        let attribute = |bytes: &mut Self| {
            let (name, length) = (bytes.u16()?, bytes.u32()?);
            Ok(Attribute { name, bytes: bytes.take(length as usize)?.to_vec() })
        };
        (0..self.u16()?).map(|_| attribute(self)).collect()
    }

    fn members(&mut self) -> Result<Vec<MemberInfo>> {
        let member = |bytes: &mut Self| {
            Ok(MemberInfo {
                flags: bytes.u16()?,
                name: bytes.u16()?,
                descriptor: bytes.u16()?,
                attributes: bytes.attributes()?,
            })
        };
        (0..self.u16()?).map(|_| member(self)).collect()
    }
}

#[derive(Clone)]
pub struct Attribute {
    pub name: u16,
    pub bytes: Vec<u8>,
}

pub fn write_attributes(attributes: &[Attribute], out: &mut Vec<u8>) {
    out.extend((attributes.len() as u16).to_be_bytes());
    for attribute in attributes {
        out.extend(attribute.name.to_be_bytes());
        out.extend((attribute.bytes.len() as u32).to_be_bytes());
        out.extend(&attribute.bytes);
    }
}

#[derive(Clone)]
pub struct MemberInfo {
    pub flags: u16,
    pub name: u16,
    pub descriptor: u16,
    pub attributes: Vec<Attribute>,
}

/// A field or method that a class refers to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MemberReference<'a> {
    pub class: &'a str,
    pub name: &'a str,
    pub descriptor: &'a str,
}

/// Tag and bytes of each constant. Tag 0 fills index 0 and the slot after a long or a double.
#[derive(Clone)]
pub struct Pool(Vec<(u8, Vec<u8>)>);

impl Pool {
    pub fn text(&self, index: u16) -> &str {
        match self.0.get(usize::from(index)) {
            Some((UTF8, bytes)) => str::from_utf8(bytes).unwrap_or(""),
            _ => "",
        }
    }

    fn link(&self, index: u16, which: usize) -> Option<u16> {
        Some(u16::from_be_bytes(*self.0.get(usize::from(index))?.1.get(2 * which..)?.first_chunk()?))
    }

    pub fn class(&self, index: u16) -> &str {
        self.link(index, 0).map_or("", |name| self.text(name))
    }

    pub fn reference(&self, index: u16) -> Option<MemberReference<'_>> {
        if !matches!(self.0.get(usize::from(index))?.0, FIELD_REF | METHOD_REF | INTERFACE_METHOD_REF) {
            return None;
        }
        let member = self.link(index, 1)?;
        Some(MemberReference {
            class: self.class(self.link(index, 0)?),
            name: self.text(self.link(member, 0)?),
            descriptor: self.text(self.link(member, 1)?),
        })
    }

    pub fn references(&self) -> impl Iterator<Item = (u16, MemberReference<'_>)> {
        (0..self.0.len() as u16).filter_map(|index| Some((index, self.reference(index)?)))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.0.len() as u16).map(|index| self.text(index))
    }

    fn add(&mut self, tag: u8, bytes: Vec<u8>) -> Result<u16> {
        let constant = (tag, bytes);
        let index = self.0.iter().position(|known| *known == constant).unwrap_or_else(|| {
            self.0.push(constant);
            self.0.len() - 1
        });
        u16::try_from(index).ok().filter(|index| *index < u16::MAX).context("the constant pool is full")
    }

    pub fn add_text(&mut self, text: &str) -> Result<u16> {
        self.add(UTF8, text.into())
    }

    pub fn add_class(&mut self, name: &str) -> Result<u16> {
        let name = self.add_text(name)?;
        self.add(CLASS, name.to_be_bytes().into())
    }

    pub fn add_method(&mut self, method: MemberReference<'_>) -> Result<u16> {
        self.add_reference(METHOD_REF, method)
    }

    pub fn add_field(&mut self, field: MemberReference<'_>) -> Result<u16> {
        self.add_reference(FIELD_REF, field)
    }

    fn add_reference(
        &mut self,
        tag: u8,
        MemberReference { class, name, descriptor }: MemberReference<'_>,
    ) -> Result<u16> {
        let (class, name, descriptor) = (self.add_class(class)?, self.add_text(name)?, self.add_text(descriptor)?);
        let member = self.add(NAME_AND_TYPE, [name.to_be_bytes(), descriptor.to_be_bytes()].concat())?;
        self.add(tag, [class.to_be_bytes(), member.to_be_bytes()].concat())
    }

    /// Makes every use of the constant at `index` mean `method`.
    pub fn redirect(&mut self, index: u16, method: MemberReference<'_>) -> Result<()> {
        let target = self.add_method(method)?;
        self.0[usize::from(index)] = self.0[usize::from(target)].clone();
        Ok(())
    }

    /// Makes a reference to a constructor, as in `Random::new`, one to a static method.
    pub fn redirect_constructor(&mut self, constructor: u16, factory: MemberReference<'_>) -> Result<()> {
        let handle = |kind: u8, method: u16| (METHOD_HANDLE, [&[kind], &method.to_be_bytes()[..]].concat());
        if let Some(index) = self.0.iter().position(|constant| *constant == handle(CONSTRUCTS, constructor)) {
            self.0[index] = handle(CALLS_STATIC, self.add_method(factory)?);
        }
        Ok(())
    }

    /// Replaces a class wherever it is named, in descriptors too.
    pub fn rename_class(&mut self, from: &str, to: &str) {
        for (_, bytes) in self.0.iter_mut().filter(|(tag, _)| *tag == UTF8) {
            if let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.contains(from)) {
                *bytes = if text == from {
                    to.into()
                } else {
                    text.replace(&format!("L{from};"), &format!("L{to};")).into()
                };
            }
        }
    }
}

#[derive(Clone)]
pub struct ClassFile {
    /// The magic number and the version.
    head: Vec<u8>,
    pub pool: Pool,
    /// Flags, this class, its superclass and its interfaces.
    identity: Vec<u8>,
    pub fields: Vec<MemberInfo>,
    pub methods: Vec<MemberInfo>,
    tail: Vec<u8>,
}

impl ClassFile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut bytes = Bytes(bytes);
        let head = bytes.take(8)?.to_vec();
        let count = usize::from(bytes.u16()?);
        let mut pool = vec![(0, Vec::new())];
        while pool.len() < count {
            let tag = bytes.u8()?;
            let length = match tag {
                UTF8 => bytes.u16()?.into(),
                CLASS | 8 | 16 | 19 | 20 => 2,
                METHOD_HANDLE => 3,
                3 | 4 | 9..=12 | 17 | 18 => 4,
                5 | 6 => 8,
                _ => bail!("unknown constant tag {tag}"),
            };
            pool.push((tag, bytes.take(length)?.to_vec()));
            pool.extend(matches!(tag, 5 | 6).then(Default::default));
        }
        ensure!(pool.len() == count, "the class file miscounts its constants");
        let mut identity = bytes.take(8)?.to_vec();
        identity.extend(bytes.take(2 * usize::from(u16::from_be_bytes([identity[6], identity[7]])))?);
        Ok(Self {
            head,
            pool: Pool(pool),
            identity,
            fields: bytes.members()?,
            methods: bytes.members()?,
            tail: bytes.0.to_vec(),
        })
    }

    fn identity_class(&self, at: usize) -> String {
        self.pool.class(u16::from_be_bytes([self.identity[at], self.identity[at + 1]])).replace('/', ".")
    }

    /// The binary name, such as `lab1.Nim$Move`.
    pub fn name(&self) -> String {
        self.identity_class(2)
    }

    /// Neither an interface nor an enum.
    pub fn is_plain(&self) -> bool {
        u16::from_be_bytes([self.identity[0], self.identity[1]]) & (INTERFACE | ENUM) == 0
    }

    pub fn is_abstract(&self) -> bool {
        u16::from_be_bytes([self.identity[0], self.identity[1]]) & ABSTRACT != 0
    }

    /// The Java release that it was compiled for.
    pub fn release(&self) -> u32 {
        u32::from(u16::from_be_bytes([self.head[6], self.head[7]])).saturating_sub(44)
    }

    pub fn parent(&self) -> String {
        self.identity_class(4)
    }

    /// Its parent and its interfaces.
    pub fn supertypes(&self) -> Vec<String> {
        [4].into_iter().chain((8..self.identity.len()).step_by(2)).map(|at| self.identity_class(at)).collect()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = self.head.clone();
        out.extend((self.pool.0.len() as u16).to_be_bytes());
        for (tag, bytes) in self.pool.0.iter().filter(|(tag, _)| *tag != 0) {
            out.push(*tag);
            if *tag == UTF8 {
                out.extend((bytes.len() as u16).to_be_bytes());
            }
            out.extend(bytes);
        }
        out.extend(&self.identity);
        for members in [&self.fields, &self.methods] {
            out.extend((members.len() as u16).to_be_bytes());
            for member in members {
                out.extend([member.flags, member.name, member.descriptor].into_iter().flat_map(u16::to_be_bytes));
                write_attributes(&member.attributes, &mut out);
            }
        }
        out.extend(&self.tail);
        out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_must_have_just_the_slots_that_it_counts() {
        let class = |pool: &[u8]| ClassFile::parse(&[&[0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 61], pool, &[0; 14]].concat());
        let long = |count: u8| [0, count, 5, 0, 0, 0, 0, 0, 0, 0, 7];
        assert!(class(&[0, 1]).is_ok() && class(&long(3)).is_ok());
        assert!(class(&[0, 0]).is_err() && class(&long(2)).is_err());
    }
}
