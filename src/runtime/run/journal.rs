//! Every input of a shared run, in the order that all its devices agree on.
//!
//! The log has only what came of the inputs: an undo leaves no entry there, and nor does an input
//! that was ignored. A late input can change either, so a shared run keeps them all here.

use alloc::vec::Vec;

use super::held::{Address, Held};
use crate::program::limits;
use crate::runtime::Ignored;
use crate::runtime::books::{Entry, Log};
use crate::runtime::engine::Engine;
use crate::runtime::history::Subject;
use crate::runtime::protocol::Moment;

/// The id of an input that the device keeps to itself. It comes after the shared ones of its time.
pub const OWN: u64 = u64::MAX;

/// `id`, if JSON holds it exactly.
pub fn checked_id(id: u64) -> Result<u64, Ignored> {
    if id < 1 << 53 { Ok(id) } else { Err(Ignored::OutOfRange) }
}

#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// By their times, and then by their ids.
    pub items: Vec<Item>,
    /// How many have been played. The time of the others is yet to come.
    pub played: usize,
    /// Those of the shared inputs, in order.
    ids: Vec<u64>,
    /// How many entries of the log the item that is being played has left as they were.
    pub kept: usize,
    /// What the device has said of steps that have not begun, in the order that it was said.
    pub held: Vec<Held>,
    /// How many steps and records there were when those were last looked for.
    pub searched: u32,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub id: u64,
    pub entry: Entry,
    /// How long the log was before it was played, and how many of those entries it left as they were.
    pub logged: usize,
    pub kept: usize,
    /// The step that one of the device's own inputs was about.
    pub step: Option<Address>,
}

impl Item {
    pub fn new(id: u64, entry: Entry) -> Self {
        Self { id, entry, logged: 0, kept: 0, step: None }
    }

    /// Notes the step that it is about, if it is the device's own and has not been played before.
    pub fn find_step(&mut self, engine: &Engine) {
        if let (OWN, None, Some(&mut number)) = (self.id, &self.step, self.entry.input.step_mut()) {
            self.step = Address::of(Subject::Step(number), engine);
        }
    }
}

impl Journal {
    /// The journal of a run that has merged nothing yet, and so has only the inputs in its `log`.
    pub fn after(log: &Log, engine: &Engine) -> Self {
        let mut journal = Self { played: log.len(), ..Self::default() };
        for (logged, entry) in log.entries_from(0).into_iter().enumerate() {
            let mut item = Item { logged, kept: logged, ..Item::new(OWN, entry) };
            item.find_step(engine);
            journal.items.push(item);
        }
        journal
    }

    /// Puts a shared input in its place, and gives that.
    pub fn admit(&mut self, id: u64, entry: Entry) -> Result<usize, Ignored> {
        let key = (entry.at_ms, id);
        let place = self.items.partition_point(|it| (it.entry.at_ms, it.id) < key);
        if self.items.get(place).is_some_and(|it| (it.entry.at_ms, it.id) == key) {
            return Err(Ignored::Repeated);
        } else if self.ids.len() >= limits::HISTORY as usize {
            return Err(Ignored::OutOfRange);
        }
        let among_ids = self.ids.binary_search(&id).err().ok_or(Ignored::IdTaken)?;
        self.ids.insert(among_ids, id);
        self.items.insert(place, Item::new(id, entry));
        Ok(place)
    }

    /// The time of the first item that has not been played.
    pub fn next_time(&self) -> Option<Moment> {
        self.items.get(self.played).map(|it| it.entry.at_ms)
    }

    /// Notes that the log is cut back to `count` entries, as an undo does.
    pub fn note_rewind(&mut self, count: usize) {
        (self.kept, self.searched) = (self.kept.min(count), 0);
    }

    /// Takes back the items that were played after a new one at `place`. As one of them may have
    /// undone a press, it also takes back those from that press on. It gives how many entries of
    /// the log still stand.
    pub fn go_back_before(&mut self, place: usize) -> usize {
        let later = self.items[place + 1..=self.played].iter();
        let mut kept = later.map(|it| it.kept).min().unwrap_or(0);
        let mut logged = self.items[place + 1].logged;
        self.played = place;
        while logged > kept && self.played > 0 {
            self.played -= 1;
            let item = &self.items[self.played];
            (logged, kept) = (item.logged, kept.min(item.kept));
        }
        logged
    }
}
