//! Keeps the files of `--save` and `--result` up to date as the run goes on.

use std::path::Path;

use os_display::Quotable as _;
use wodloop::{Runtime, Status};

use super::session::Session;
use crate::args::TimerArgs;
use crate::failure::Failure;
use crate::json;
use crate::printable::can_steer;
use crate::store::Store;

pub struct Files {
    save: Option<Store>,
    result: Option<Store>,
    /// Whether the save is a file that was made only to hold its lock.
    is_save_new: bool,
    /// Once there has been a result, its file follows each change, an undo too.
    has_had_a_result: bool,
}

pub struct Closed {
    /// How to carry on, if the run is saved and not over.
    pub resume_command: Option<String>,
    pub errors: Vec<String>,
}

impl Files {
    /// Fails now, before the workout, for a file that cannot be written.
    pub fn open(
        mut save: Option<Store>,
        runtime: &Runtime,
        args: &TimerArgs,
    ) -> Result<Self, Failure> {
        if save.as_ref().zip(args.result.as_ref()).is_some_and(|(save, path)| save.is_at(path)) {
            return Err(Failure::Call("--result needs a file other than the saved run".into()));
        }
        let result = args.result.clone().map(|path| Store::open(path, args.force)).transpose()?;
        let new_save = save.as_mut().filter(|it| !it.has_a_file());
        let is_save_new = new_save.is_some();
        new_save.map_or(Ok(()), |it| it.write_json(&runtime.save())).map_err(Failure::Call)?;
        Ok(Self { save, result, is_save_new, has_had_a_result: false })
    }

    /// Writes what has changed. A failure is left for the screen, and the workout goes on.
    pub fn update(&mut self, session: &mut Session) {
        let has_changed = std::mem::take(&mut session.has_changed);
        let is_first_result = !self.has_had_a_result && session.runtime.status().is_over();
        self.has_had_a_result |= is_first_result;
        if has_changed || is_first_result {
            let saved = self.write_save(session);
            let written = if self.has_had_a_result { self.write_result(session) } else { Ok(()) };
            session.file_error = saved.and(written).err();
        }
    }

    /// Writes both for the last time.
    pub fn close(mut self, session: &Session) -> Closed {
        let status = session.runtime.status();
        // A run that never began leaves no save, and spares the files that it would have replaced.
        if let Some(unused) = self.save.take_if(|_| status == Status::Ready)
            && self.is_save_new
        {
            unused.remove();
        }
        let is_old = self.result.as_ref().is_some_and(Store::has_a_file) && !self.has_had_a_result;
        if status == Status::Ready && is_old {
            self.result = None;
        }
        let (saved, written) = (self.write_save(session), self.write_result(session));
        let unfinished = self.save.filter(|_| saved.is_ok() && !status.is_over());
        Closed {
            resume_command: unfinished.map(|save| resume_command(save.path())),
            errors: saved.err().into_iter().chain(written.err()).collect(),
        }
    }

    fn write_save(&mut self, session: &Session) -> Result<(), String> {
        self.save.as_mut().map_or(Ok(()), |it| it.write_json(&session.runtime.save()))
    }

    fn write_result(
        &mut self,
        Session { runtime, events, day, .. }: &Session,
    ) -> Result<(), String> {
        let Some(result) = &mut self.result else { return Ok(()) };
        result
            .write(|mut file| json::pretty(&json::run(runtime, events, day.warnings()), &mut file))
    }
}

fn resume_command(save: &Path) -> String {
    let looks_like_a_flag = save.to_string_lossy().starts_with('-');
    let save = Path::new(if looks_like_a_flag { "." } else { "" }).join(save);
    if save.to_string_lossy().contains(can_steer) {
        return format!("wodloop resume $'{}'", save.as_os_str().as_encoded_bytes().escape_ascii());
    }
    format!("wodloop resume {}", save.maybe_quote())
}
