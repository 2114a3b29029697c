use core::num::{NonZeroU32, NonZeroU64};

/// Where a loop is among its child groups. Only the index is stored; the rest follows from it.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    /// The index plus one, so that "not mounted" takes no room.
    mounted: Option<NonZeroU64>,
    groups: NonZeroU32,
}

impl Cursor {
    /// A cursor before the first of `groups`, of which validation ensures at least one.
    pub fn new(groups: u32) -> Self {
        Self { mounted: None, groups: NonZeroU32::new(groups).unwrap_or(NonZeroU32::MIN) }
    }

    pub fn index(self) -> Option<u64> {
        self.mounted.map(|count| count.get() - 1)
    }

    pub fn groups(self) -> u32 {
        self.groups.get()
    }

    pub fn position(self) -> u32 {
        (self.index().unwrap_or(0) % NonZeroU64::from(self.groups)) as u32
    }

    /// The rounds completed, which the limit on history keeps far below `u32::MAX`.
    pub fn rounds(self) -> u32 {
        (self.index().unwrap_or(0) / NonZeroU64::from(self.groups)) as u32
    }

    pub fn is_on_last_group(self) -> bool {
        self.position() + 1 == self.groups()
    }

    /// Moves to child 0, unless it is on a child already.
    pub fn mount(&mut self) {
        self.mounted.get_or_insert(NonZeroU64::MIN);
    }

    /// Moves to the first group of the next round.
    pub fn skip_round(&mut self) {
        self.skip(self.groups() - self.position());
    }

    pub fn skip(&mut self, children: u32) {
        self.mounted = NonZeroU64::new(self.mounted.map_or(0, u64::from) + u64::from(children));
    }
}

#[cfg(test)]
mod tests {
    use super::Cursor;

    #[test]
    fn the_index_has_no_value_until_mounted() {
        let mut cursor = Cursor::new(2);
        assert_eq!(cursor.index(), None);
        cursor.mount();
        assert_eq!((cursor.index(), cursor.position(), cursor.rounds()), (Some(0), 0, 0));
    }
}
