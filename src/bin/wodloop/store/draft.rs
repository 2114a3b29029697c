//! A temporary file that replaces its target only once it is fully written and on the disk.

use std::fs::{self, File};
use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use super::system;

/// A locked file in the target's folder.
pub struct Draft<'a> {
    target: &'a Path,
    folder: &'a Path,
    /// The same for each draft of one target, so that the next clears up after a kill.
    name: String,
    file: Unpublished,
}

enum Unpublished {
    /// The system deletes it however the process ends. It is named just before it is renamed.
    Nameless(File),
    Named(NamedTempFile),
}

impl<'a> Draft<'a> {
    pub fn new(target: &'a Path) -> io::Result<Self> {
        let folder = target.parent().unwrap_or(target);
        let name = hidden_name(target, "tmp");
        if let Ok(left_over) = File::open(folder.join(&name)) {
            system::lock(&left_over)?;
            fs::remove_file(folder.join(&name))?;
        }
        let locked = |file: File| system::lock(&file).map(|()| file);
        let file = match system::nameless_file(folder) {
            Some(file) => Unpublished::Nameless(locked(file)?),
            None => Unpublished::Named(named(folder, &name, |it| locked(File::create_new(it)?))?),
        };
        Ok(Self { target, folder, name, file })
    }

    /// Takes the place of the `old` file, or of none, and gives the new one, still locked.
    pub fn publish(
        self,
        old: Option<&File>,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<File> {
        let file = match &self.file {
            Unpublished::Nameless(file) => file,
            Unpublished::Named(named) => named.as_file(),
        };
        if let Some(old) = old {
            system::copy_access(&old.metadata()?, file);
        }
        let mut writer = BufWriter::new(file);
        content(&mut writer)?;
        writer.into_inner()?.sync_all()?;

        let whole = match self.file {
            Unpublished::Named(named) => named,
            Unpublished::Nameless(file) => named(self.folder, &self.name, |path| {
                system::give_name(&file, path).and_then(|()| file.try_clone())
            })?,
        };
        let file = match old {
            Some(_) => whole.persist(self.target),
            None => whole.persist_noclobber(self.target),
        }?;
        // This makes the rename outlast a power cut, on the systems that can sync a folder.
        _ = File::open(self.folder).and_then(|folder| folder.sync_all());
        Ok(file)
    }
}

/// An empty file beside `target`, whose lock stands for that of a target which does not exist yet.
pub fn reserve(target: &Path) -> io::Result<NamedTempFile> {
    named(target.parent().unwrap_or(target), &hidden_name(target, "lock"), |path| {
        let file = File::options().append(true).create(true).open(path)?;
        system::lock(&file)?;
        // Its last owner may have deleted it between those two calls.
        system::is_at(&file, path).then_some(file).ok_or(io::ErrorKind::WouldBlock.into())
    })
}

/// It is made from a hash, as the target's own name may leave no room for a suffix.
fn hidden_name(target: &Path, extension: &str) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(target.file_name());
    format!(".wodloop-{hash:016x}.{extension}")
}

/// A file that `create` puts in `folder`, and that is deleted unless it is persisted.
fn named(
    folder: &Path,
    name: &str,
    create: impl FnMut(&Path) -> io::Result<File>,
) -> io::Result<NamedTempFile> {
    Builder::new().prefix(name).rand_bytes(0).make_in(folder, create)
}
