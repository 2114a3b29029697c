//! What the catalogue says of one movement.

/// A row of the catalogue, as it is written. It exists only while the crate is compiled.
#[derive(Clone, Copy)]
pub struct Row {
    /// Its id, and then its other spellings.
    pub spellings: &'static [&'static str],
    pub equipment: Equipment,
    pub loading: Loading,
    /// A bit for each [`Dimension`] that it takes.
    pub dimensions: u8,
}

/// What a movement is done with, unless its name says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Equipment {
    Floor,
    /// That of a stretch or a mobility drill.
    Mat,
    Barbell,
    Dumbbell,
    Kettlebell,
    /// A dumbbell or a kettlebell.
    HandWeight,
    Ball,
    Sandbag,
    Plate,
    Sled,
    Vest,
    Box,
    Rope,
    JumpRope,
    Bar,
    Rings,
    Band,
    Machine,
}

/// Whether a movement takes a load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loading {
    Loaded,
    /// Only if its name says with what, as in `dumbbell lunges`.
    Unloaded,
    /// The bare name serves for a lift and for a movement with no load: `squat`.
    Either,
}

/// What an amount of a movement may measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Reps = 1,
    Time = 2,
    Distance = 4,
    Calories = 8,
    Height = 16,
}

impl Equipment {
    /// In the order that they are declared, so that a number can stand for one.
    pub(super) const ALL: [Self; 18] = {
        use Equipment::*;
        [
            Floor, Mat, Barbell, Dumbbell, Kettlebell, HandWeight, Ball, Sandbag, Plate, Sled,
            Vest, Box, Rope, JumpRope, Bar, Rings, Band, Machine,
        ]
    };

    /// Whether it is picked up, so that a weight says which one to take.
    pub fn is_lifted(self) -> bool {
        use Equipment::*;
        matches!(
            self,
            Barbell | Dumbbell | Kettlebell | HandWeight | Ball | Sandbag | Plate | Sled | Vest
        )
    }

    /// Whether one piece of equipment could be both.
    pub fn overlaps(self, other: Self) -> bool {
        use Equipment::{Dumbbell, HandWeight, Kettlebell};
        self == other
            || matches!(
                (self, other),
                (HandWeight, Dumbbell | Kettlebell) | (Dumbbell | Kettlebell, HandWeight)
            )
    }
}
