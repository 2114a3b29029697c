//! Has a language model translate any text to a strict script, and checks what it wrote.
//!
//! ```text
//! text ───▶ source ─▶ phrases ─┐
//!                              ├─▶ matching ─▶ compare ─▶ not-in-source, left-out
//! script ─▶ needs ─────────────┘
//! ```
//!
//! `exchange` is the loop of prompts and replies around that check. `guide.txt` opens each prompt.

mod compare;
mod exchange;
mod matching;
mod needs;
mod quantities;
mod source;

pub use compare::{Comparison, compare};
pub use exchange::{Translation, TranslationError};
