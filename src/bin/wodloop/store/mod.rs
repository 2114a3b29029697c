//! Files that are written whole or not at all, by one process, and never over somebody else's.

mod draft;
mod system;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use serde::Serialize;
use tempfile::NamedTempFile;

use self::draft::Draft;
use crate::failure::Failure;
use crate::printable::PrintableJson;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Debug)]
pub struct Store {
    /// As the user gave it.
    path: PathBuf,
    /// Where that leads, through any links.
    target: PathBuf,
    /// Whether a file at the target is this run's to replace.
    may_replace: bool,
    /// The file at the target, which is locked for as long as it is kept open.
    locked: Option<File>,
    /// Keeps the name for this process until there is a file to lock.
    reservation: Option<NamedTempFile>,
}

impl Store {
    /// Locks the file if there is one, and makes sure now that it can be written later.
    pub fn open(path: PathBuf, may_replace: bool) -> Result<Self, Failure> {
        let target = resolve(&path).map_err(|error| Failure::Call(unwritable(&path, &error)))?;
        let mut store = Self { path, target, may_replace, locked: None, reservation: None };
        store.claim().map_err(|error| Failure::Call(unwritable(&store.path, &error)))?;
        Ok(store)
    }

    fn claim(&mut self) -> io::Result<()> {
        self.lock()?;
        if self.locked.is_none() {
            self.reservation = Some(draft::reserve(&self.target)?);
            // Whoever had the name before may have written the file just now.
            self.lock()?;
        }
        Draft::new(&self.target).map(drop)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has_a_file(&self) -> bool {
        self.locked.is_some()
    }

    /// Whether `path` is another way to write this one's.
    pub fn is_at(&self, path: &Path) -> bool {
        resolve(path).is_ok_and(|target| target == self.target)
    }

    pub fn write_json(&mut self, value: &impl Serialize) -> Result<(), String> {
        self.write(|file| {
            serde_json::to_writer(PrintableJson(&mut *file), value)?;
            writeln!(file)
        })
    }

    /// Writes beside the file and then renames, so that a kill leaves the old or the new.
    pub fn write(
        &mut self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), String> {
        let attempt = || {
            self.lock()?;
            let draft = Draft::new(&self.target)?;
            self.locked = Some(draft.publish(self.locked.as_ref(), content)?);
            (self.may_replace, self.reservation) = (true, None);
            Ok(())
        };
        attempt().map_err(|error| unwritable(&self.path, &error))
    }

    /// Deletes the file, unless another has taken its place.
    pub fn remove(self) {
        if self.holds_the_target() {
            _ = fs::remove_file(&self.target);
        }
    }

    /// Holds the lock on the file that is at the target now, if there is one.
    fn lock(&mut self) -> io::Result<()> {
        // Each write is a new file, so the one that was opened may be gone once its lock is free.
        for _ in 0..3 {
            if self.holds_the_target() {
                return Ok(());
            }
            self.locked = None;
            match fs::metadata(&self.target) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
                Err(error) => return Err(error),
                Ok(found) if found.is_file() => {}
                Ok(_) => return Err(io::Error::other("it is not a plain file")),
            }
            let file = File::options().write(true).open(&self.target)?;
            system::lock(&file)?;
            if !self.may_replace {
                return Err(ErrorKind::AlreadyExists.into());
            }
            self.locked = Some(file);
        }
        Err(ErrorKind::WouldBlock.into())
    }

    fn holds_the_target(&self) -> bool {
        self.locked.as_ref().is_some_and(|file| system::is_at(file, &self.target))
    }
}

/// The absolute path of the file that `path` leads to, which need not exist.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let is_a_folder = path.to_string_lossy().ends_with(path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_a_folder)
        else {
            return Err(ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        match fs::read_link(folder.join(name)) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

fn unwritable(path: &Path, error: &io::Error) -> String {
    let name = path.display();
    match error.kind() {
        ErrorKind::AlreadyExists => {
            format!("{name} exists; choose another name, or overwrite it with --force")
        }
        ErrorKind::WouldBlock => format!("{name} is in use by another wodloop"),
        ErrorKind::NotFound => format!("cannot write {name}: there is no such folder"),
        ErrorKind::Other => format!("cannot write {name}: {error}"),
        // The whole error would name the draft.
        kind => format!("cannot write {name}: {kind}"),
    }
}
