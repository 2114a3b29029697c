//! Has a language model translate any text to a strict script, and checks what it wrote.
//!
//! ```text
//! text ────▶ source ─┐             ┌─▶ needs that nothing meets:     not-in-source
//!                    ├─▶ matching ─┤
//! program ─▶ needs ──┘             └─▶ phrases that nothing is for:  left-out
//! ```
//!
//! `exchange` is the loop of prompts and replies around that check. `guide.txt` opens each prompt.

mod compare;
mod difference;
mod exchange;
mod left_out;
mod matching;
mod name;
mod needs;
mod quantities;
mod signs;
mod source;
mod suits;

pub use compare::{Comparison, compare};
pub use exchange::{Translation, TranslationError};
