//! Tells archives by their contents, and unpacks those that can only be read from start to end.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail, ensure};
use sevenz_rust2::{ArchiveReader, Password};

use crate::base::interrupt;

pub const MOST_UNPACKED_BYTES: u64 = 64 << 20;
/// Enough to tell any format by.
pub const HEAD_BYTES: u64 = 512;
/// Room for the dictionary of the strongest usual setting.
const DECODER_KB: u32 = 300 << 10;
const ENDINGS: [&str; 12] = ["zip", "jar", "rar", "7z", "tar", "gz", "tgz", "xz", "txz", "bz2", "tbz2", "zst"];
/// In the attributes of a 7z entry, whose upper half is a Unix mode.
const LINK_MODE: u32 = 0o120000;

#[derive(Clone, Copy, PartialEq)]
pub enum ArchiveKind {
    Zip,
    SevenZip,
    Tar,
    Gzip,
    Bzip2,
    Xz,
    Zstd,
    Rar,
}

impl ArchiveKind {
    pub fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::SevenZip,
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Bzip2,
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Self::Xz,
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Zstd,
            [b'R', b'a', b'r', b'!', ..] => Self::Rar,
            _ if head.get(257..262) == Some(b"ustar") => Self::Tar,
            _ => return None,
        })
    }
}

pub fn has_archive_name(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending.to_lowercase().as_str()))
}

/// `lab` for `lab.tar.gz`.
pub fn stem(mut name: &str) -> &str {
    while let Some((stem, _)) = name.rsplit_once('.').filter(|_| has_archive_name(name)) {
        name = stem;
    }
    name
}

pub struct ArchivedFile {
    /// A folder's ends in `/`.
    pub name: Vec<u8>,
    pub is_link: bool,
    pub bytes: Vec<u8>,
}

/// `name` is the archive's own, which a compressed single file takes its name from.
pub fn unpack(
    format: ArchiveKind,
    name: &str,
    source: impl Read + Seek,
    most_entries: usize,
) -> Result<Vec<ArchivedFile>> {
    const DAMAGED: &str = "it is damaged, or protected by a password";
    let mut unpacked = Unpacked { members: Vec::new(), room: MOST_UNPACKED_BYTES, most_entries };
    let stream: Box<dyn Read> = match format {
        ArchiveKind::SevenZip => {
            let mut archive = ArchiveReader::new_with_memory_limit(source, Password::empty(), DECODER_KB as usize)
                .context(DAMAGED)?;
            archive.set_thread_count(1);
            let mut outcome = Ok(());
            let read = archive.for_each_entries(|entry, contents| {
                let name = format!("{}{}", entry.name, if entry.is_directory { "/" } else { "" });
                let is_link = (entry.windows_attributes >> 16) & 0o170000 == LINK_MODE;
                outcome = unpacked.add(name.into(), is_link, contents);
                if outcome.is_ok() { Ok(true) } else { Err(io::Error::other("given up").into()) }
            });
            return outcome.and_then(|()| read.context(DAMAGED)).map(|()| unpacked.members);
        }
        ArchiveKind::Tar => Box::new(source),
        ArchiveKind::Gzip => Box::new(flate2::read::MultiGzDecoder::new(source)),
        ArchiveKind::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(source)),
        ArchiveKind::Xz => Box::new(lzma_rust2::XzReader::new_mem_limit(source, true, DECODER_KB)),
        ArchiveKind::Zstd => Box::new(ruzstd::decoding::StreamingDecoder::new(source).context("it is damaged")?),
        ArchiveKind::Zip | ArchiveKind::Rar => bail!("of archives, only zips, tar files and 7z files are opened"),
    };
    let bytes = read_within(stream, MOST_UNPACKED_BYTES)?;
    if ArchiveKind::of(&bytes) != Some(ArchiveKind::Tar) {
        let name = name.rsplit('/').next().unwrap_or(name);
        return Ok(vec![ArchivedFile { name: stem(name).into(), is_link: false, bytes }]);
    }
    for entry in tar::Archive::new(&bytes[..]).entries()? {
        let mut entry = entry.context("it is damaged")?;
        let (kind, mut name) = (entry.header().entry_type(), entry.path_bytes().into_owned());
        name.extend(kind.is_dir().then_some(b'/'));
        if !kind.is_pax_global_extensions() {
            unpacked.add(name, kind.is_symlink() || kind.is_hard_link(), &mut entry)?;
        }
    }
    Ok(unpacked.members)
}

struct Unpacked {
    members: Vec<ArchivedFile>,
    room: u64,
    most_entries: usize,
}

impl Unpacked {
    fn add(&mut self, name: Vec<u8>, is_link: bool, contents: &mut dyn Read) -> Result<()> {
        interrupt::check()?;
        ensure!(self.members.len() < self.most_entries, "it holds more than {} files and folders", self.most_entries);
        let bytes = read_within(contents, self.room)?;
        self.room -= bytes.len() as u64;
        self.members.push(ArchivedFile { name, is_link, bytes });
        Ok(())
    }
}

fn read_within(source: impl Read, room: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(room + 1).read_to_end(&mut bytes).context("it is damaged")?;
    ensure!(bytes.len() as u64 <= room, "it unpacks to more than {} MB", MOST_UNPACKED_BYTES >> 20);
    Ok(bytes)
}

/// The names that a zip's directory gives to files with different contents. The zip crate shows only the last of each.
pub fn repeated_names(zip: &mut (impl Read + Seek), directory_start: u64) -> io::Result<Vec<Vec<u8>>> {
    let (mut checksums, mut repeated, mut record) = (BTreeMap::new(), Vec::new(), [0; 46]);
    zip.seek(SeekFrom::Start(directory_start))?;
    while zip.read_exact(&mut record).is_ok() && record.starts_with(b"PK\x01\x02") {
        let [name, extra, comment] = [28, 30, 32].map(|at| u16::from_le_bytes([record[at], record[at + 1]]));
        let (mut name, checksum) = (vec![0; name.into()], record[16..20].to_vec());
        zip.read_exact(&mut name)?;
        zip.seek_relative(i64::from(extra) + i64::from(comment))?;
        if checksums.insert(name.clone(), checksum.clone()).is_some_and(|earlier| earlier != checksum) {
            repeated.push(name);
        }
    }
    Ok(repeated)
}
