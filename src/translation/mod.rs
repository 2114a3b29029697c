//! Has a language model translate any text to a strict script, and checks what it wrote.
//!
//! ```text
//! text ────▶ source ─┐             ┌─▶ needs that nothing meets:     not-in-source
//!                    ├─▶ matching ─┤
//! program ─▶ needs ──┘             └─▶ phrases that nothing is for:  left-out
//! ```
//!
//! What the English reader makes of the text is a `second_opinion` on what is a plain step, and on
//! which day and level it is for. `exchange` is the loop of prompts and replies around that check. `guide.txt` opens each prompt.

mod compare;
mod difference;
mod exchange;
mod left_out;
mod matching;
mod misplaced;
mod name;
mod needs;
mod quantities;
mod repeats;
mod reply;
mod second_opinion;
mod signs;
mod source;
mod suits;

pub use compare::{Comparison, compare};
pub use exchange::{Translation, TranslationError};
