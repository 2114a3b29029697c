//! The third stage: what each line says, as values. Nothing here knows where a line belongs.

mod aside;
mod breakdown;
mod clause;
mod clocks;
mod counts;
mod field;
mod header;
mod header_line;
mod heading;
mod label;
mod line;
mod lines;
mod loads;
mod phrase;
mod placement;
mod prose;
mod rest;
mod sentence;
mod step;
mod steps;
mod target;

pub(super) use clause::has;
pub use clause::{Clause, Header, Style};
pub use field::{Field, Standard};
pub use header::give_label;
pub use label::SHORTEST_SECTION;
pub use line::{Label, Line, LineKind};
pub use lines::lines;
pub use placement::{SHORTEST_BARE_DISTANCE, fit_sets};
pub use step::{Exercise, Step};
