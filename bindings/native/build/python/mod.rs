//! Gives Python all that UniFFI gives Kotlin and Swift, through PyO3.
//!
//! UniFFI's own Python goes through ctypes, where a press takes many times as long.

mod classes;
mod glue;
mod interface;

pub use self::classes::module;
pub use self::glue::glue;
pub use self::interface::Interface;
