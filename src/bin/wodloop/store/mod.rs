//! Files that are written whole or not at all, and never over somebody else's.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tempfile::NamedTempFile;
use wodloop::Runtime;

use crate::failure::Failure;
use crate::source;

/// Far above a run at the limit on history.
const MOST_BYTES: usize = 256 << 20;

#[derive(Debug)]
pub struct Store {
    path: PathBuf,
    /// Whether what is at the path is this run's to replace.
    may_replace: bool,
}

impl Store {
    pub fn create(path: PathBuf, force: bool) -> Result<Self, Failure> {
        if !force && path.symlink_metadata().is_ok() {
            let name = path.display();
            return Err(Failure::Call(format!(
                "{name} exists; choose another name, or overwrite it with --force"
            )));
        }
        Ok(Self { path, may_replace: force })
    }

    pub fn existing(path: PathBuf) -> Self {
        Self { path, may_replace: true }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write_json(&mut self, value: &impl Serialize) -> Result<(), String> {
        self.write(|file| {
            serde_json::to_writer(&mut *file, value)?;
            writeln!(file)
        })
    }

    /// Writes beside the file and then renames, so that a kill leaves the old or the new.
    pub fn write(
        &mut self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), String> {
        let attempt = || {
            let folder = self.path.parent().filter(|it| !it.as_os_str().is_empty());
            let mut file = BufWriter::new(NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?);
            content(&mut file)?;
            let file = file.into_inner()?;
            file.as_file().sync_all()?;
            if self.may_replace {
                file.persist(&self.path)
            } else {
                file.persist_noclobber(&self.path)
            }?;
            io::Result::Ok(())
        };
        attempt()
            .map_err(|error| format!("cannot write {}: {}", self.path.display(), error.kind()))?;
        self.may_replace = true;
        Ok(())
    }
}

pub fn restore(path: &Path) -> Result<Runtime, Failure> {
    let unusable = |why: &dyn std::fmt::Display| {
        Failure::Content(format!("cannot open {}: {why}", path.display()))
    };
    let saved =
        serde_json::from_str(&source::read_text(path, MOST_BYTES)?).map_err(|error| match error
            .is_eof()
        {
            true => unusable(&"the file is cut short"),
            false => unusable(&error),
        })?;
    Runtime::restore(saved).map_err(|error| unusable(&error))
}
