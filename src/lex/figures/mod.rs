//! Numbers with their units, in every spelling that coaches use.

mod any;
mod figure;
mod flaw;
mod list;
pub mod number;
pub mod quantity;
mod series;
mod tempo;
pub mod time;

pub use any::any;
pub use figure::{Figure, Joint, List, Unit, labelled_pair};
pub use flaw::{Flaw, flaw, may_be_thousands};
pub use list::is_a_date;
