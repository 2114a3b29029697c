//! A loop's position: the round that it is in, and the statement of its body that is running.

/// The round and the position are stored, so that no press has to divide to find them.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    rounds: u32,
    position: u32,
    groups: u32,
    is_mounted: bool,
}

impl Cursor {
    /// A cursor before the first of `groups`, of which validation ensures at least one.
    pub fn new(groups: u32) -> Self {
        Self { rounds: 0, position: 0, groups, is_mounted: false }
    }

    /// The current child, counted from 0 through all rounds.
    pub fn index(self) -> Option<u64> {
        let earlier = u64::from(self.rounds) * u64::from(self.groups);
        self.is_mounted.then_some(earlier + u64::from(self.position))
    }

    pub fn groups(self) -> u32 {
        self.groups
    }

    pub fn position(self) -> u32 {
        self.position
    }

    /// The rounds completed, which the limit on history keeps far below `u32::MAX`.
    pub fn rounds(self) -> u32 {
        self.rounds
    }

    pub fn is_on_last_group(self) -> bool {
        self.position + 1 == self.groups
    }

    pub fn mount(&mut self) {
        self.is_mounted = true;
    }

    /// Moves to the first group of the next round.
    pub fn skip_round(&mut self) {
        (self.rounds, self.position) = (self.rounds + 1, 0);
    }

    /// Moves past some `children` of this round.
    pub fn skip(&mut self, children: u32) {
        self.position += children;
        if self.position >= self.groups {
            self.skip_round();
        }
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
