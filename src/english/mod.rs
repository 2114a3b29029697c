//! Reads all that people write beyond the strict grammar, and says where it is unsure.
//!
//! ```text
//! text ─▶ rows ───▶ atoms ─▶ clauses ─▶ levels ─▶ outline ─▶ lower ─▶ audit
//!         Rows      Page     Line       Selection Outline    Workout  Problem
//! ```
//!
//! # Grammar
//!
//! ```text
//! row      = margin (label | sentence)* comment?                          clauses/lines
//! label    = "Then" | "Buy-in:" | "Odd:" | "Part A" | section | level     clauses/label
//! sentence = note | loads | header steps? | steps header | steps | prose  clauses/sentence
//! header   = clause+                                                      clauses/header
//! clause   = count | scheme | goal | clock | cap | rest | amount          clauses/counts, clocks
//! steps    = step ("," step)*                                             clauses/steps
//! step     = rest | "+"? exercise ("|" exercise)*
//! exercise = (figure | word | aside)+                                     clauses/phrase, aside
//! figure   = time | list | value unit?                                    lex/figures
//!
//! script   = section*                                                     outline/sections
//! section  = heading? (block | steps | modifier)*
//! block    = header (block | steps | slot | modifier)*                    outline/nest
//! ```
//!
//! # Precedence
//!
//! 1. A label, and then prose that announces its kind, such as `Goal:` or `Post`.
//! 2. A note in brackets, a stimulus or a target, and then a line of loads.
//! 3. A header that opens the line, or follows a preface.
//! 4. `key: value`.
//! 5. A header after its steps.
//! 6. Steps.
//! 7. Prose, which is never a step.
//!
//! Which rule wins decides only what the program is. Whether that passes in silence is for the
//! audit to say: every atom must be claimed, by the program or by a harmless kind of prose.

mod atoms;
mod audit;
mod claim;
mod clauses;
mod highlight;
mod levels;
mod lower;
mod outline;
mod problem;
mod read;
mod rows;

pub use highlight::highlight;
pub use read::read;
