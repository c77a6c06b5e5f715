//! Opens the app in a browser. Every user of a machine can read a command line, so the browser is given a private
//! page that leads to the address, and never the address itself.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::class::store::CACHE;

/// The page is deleted when the result is dropped.
pub fn open(address: &str, out: &Path) -> io::Result<NamedTempFile> {
    // A browser that is packaged as a snap reads the user's own folders, but not the temporary one.
    let mut page = private_page(&out.join(CACHE)).or_else(|_| new_page(&std::env::temp_dir()))?;
    write!(
        page,
        "<!doctype html><meta charset=\"utf-8\"><meta http-equiv=\"refresh\" content=\"0;url={address}\">\
         <title>nimgrade</title><a href=\"{address}\">Open nimgrade review</a>"
    )?;
    open::that_detached(dunce::canonicalize(page.path())?)?;
    Ok(page)
}

fn new_page(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix("open-nimgrade-").suffix(".html").tempfile_in(folder)
}

/// Fails on a file system that lets others read every file.
#[cfg(unix)]
fn private_page(folder: &Path) -> io::Result<NamedTempFile> {
    use std::os::unix::fs::PermissionsExt;
    const GROUP_AND_OTHERS: u32 = 0o077;

    let page = new_page(folder)?;
    if page.as_file().metadata()?.permissions().mode() & GROUP_AND_OTHERS != 0 {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    Ok(page)
}

/// On Windows a file is as open as its folder, and only the temporary one is sure to be the user's own.
#[cfg(not(unix))]
fn private_page(_folder: &Path) -> io::Result<NamedTempFile> {
    Err(io::ErrorKind::Unsupported.into())
}
