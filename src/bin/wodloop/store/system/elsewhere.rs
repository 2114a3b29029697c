//! The fallbacks for file locks, permissions and nameless files on systems other than Unix.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

/// None is taken, since a lock on Windows would keep readers out too.
pub fn lock(_: &File) -> io::Result<()> {
    Ok(())
}

pub fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
}

pub fn copy_access(old: &Metadata, file: &File) {
    _ = file.set_permissions(old.permissions());
}

pub fn nameless_file(_: &Path) -> Option<File> {
    None
}

pub fn give_name(_: &File, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
