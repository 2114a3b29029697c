//! The grammar of one line, as small rules over its tokens.
//!
//! ```text
//! line     = bullet? lead* (loads | header steps? | steps header | steps | prose) comment?
//! lead     = "Then" | "Buy-in:" | "Part A:" | "Odd:" | …                            label
//! header   = clause+                                                         header, clause
//! steps    = piece ("," piece)*                                                     steps
//! piece    = rest | cap | "+"? phrase ("|" phrase)*                            rest, phrase
//! phrase   = (quantity | word | aside)+                                  quantity, aside
//! quantity = timer | value unit?                                             time, number
//! ```
//!
//! A rule returns `None` if it does not match. Run it through `Reader::attempt` to go back.

mod aside;
pub mod clause;
pub(super) mod header;
pub(super) mod label;
pub(super) mod loads;
mod number;
mod phrase;
mod placement;
pub(super) mod prose;
pub(super) mod quantity;
pub(super) mod rest;
mod scheme;
pub(super) mod steps;
mod time;
