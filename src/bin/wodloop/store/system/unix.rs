//! File locks, permissions and nameless temporary files on Unix.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd as _;
use std::os::unix::fs::{MetadataExt as _, fchown};
use std::path::Path;

use rustix::fs::{AtFlags, CWD, FlockOperation, flock, linkat};
use rustix::io::Errno;

/// Fails with `WouldBlock` if another process has the lock. A file system may have no locks.
pub fn lock(file: &File) -> io::Result<()> {
    match flock(file, FlockOperation::NonBlockingLockExclusive) {
        Err(Errno::WOULDBLOCK) => Err(ErrorKind::WouldBlock.into()),
        _ => Ok(()),
    }
}

pub fn is_at(file: &File, path: &Path) -> bool {
    let identity = |found: io::Result<Metadata>| found.map(|it| (it.dev(), it.ino())).ok();
    identity(file.metadata()).is_some_and(|it| Some(it) == identity(fs::metadata(path)))
}

/// Gives `file` the owner and mode of `old`, as far as this user and file system may.
pub fn copy_access(old: &Metadata, file: &File) {
    _ = fchown(file, Some(old.uid()), Some(old.gid()));
    _ = file.set_permissions(old.permissions());
}

/// Linux has them on most file systems, and names them through /proc.
#[cfg(target_os = "linux")]
pub fn nameless_file(folder: &Path) -> Option<File> {
    use rustix::fs::{Mode, OFlags, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
    is_at(&file, handle(&file).as_ref()).then_some(file)
}

#[cfg(not(target_os = "linux"))]
pub fn nameless_file(_: &Path) -> Option<File> {
    None
}

pub fn give_name(file: &File, path: &Path) -> io::Result<()> {
    Ok(linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

fn handle(file: &File) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}
