//! Keeps only the latest events, of the millions that a long sleep can make.

use alloc::collections::VecDeque;

use wodloop::{Event, EventSink};

pub struct Latest {
    pub events: VecDeque<Event>,
    /// How many came before those.
    pub omitted: usize,
    most: usize,
}

impl Latest {
    pub fn new(most: usize) -> Self {
        Self { events: VecDeque::new(), omitted: 0, most }
    }
}

impl EventSink for Latest {
    fn emit(&mut self, event: Event) {
        self.events.push_back(event);
        if self.events.len() > self.most {
            self.events.pop_front();
            self.omitted += 1;
        }
    }
}
