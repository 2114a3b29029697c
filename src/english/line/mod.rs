//! The second stage: what each row says, with no regard to the rows around it.
//!
//! ```text
//! row      = label* sentence* comment?                     labels
//! sentence = rule | prose | piece (joint piece)*           rows, prose, assemble
//! piece    = (clause | amount | words | brackets)+         piece
//! ```

mod amounts;
mod asides;
mod assemble;
mod compact_header;
mod complexes;
mod details;
mod draft;
mod gather;
mod headings;
mod joints;
mod labels;
mod measures;
mod model;
mod names;
mod piece;
mod placing;
pub mod prose;
mod repeats;
pub mod roles;
mod rows;
mod scanner;
mod sets;
mod signs;
mod targets;

pub use amounts::{Numbers, is_a_stroke, measure_ladder};
pub use asides::is_near;
pub use headings::is_unscored;
pub use model::{Content, Heading, Item, Line, Reading, Version};
pub use rows::lines;
pub use signs::is_a_result;
