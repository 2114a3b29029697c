//! The catalogue of movements: an id for each, and what the reader needs to know of it.
//!
//! A name is kept as it is written, and looked up here whenever something must be known of it.

pub mod benchmarks;
mod description;
mod entry;
mod packed;
mod records;
mod spelling;
mod table;
pub mod tiers;

pub use description::{
    Description, describe, id, identity, identity_in_any_case, is_a_word, says_nothing,
};
pub use entry::{Dimension, Equipment, Loading};
pub use packed::{Listing, all, hash};
pub use records::Speed;
pub use spelling::{is_in_a_word, is_one_edit, key, lower_case, mentions, names_both_sides};
