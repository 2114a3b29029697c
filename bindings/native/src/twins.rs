//! The records and enums that build/ writes from the engine's types.

use std::collections::HashMap;

use crate::values::{Count, HasTwin, TextSpan};

mod engine {
    pub use wodloop::program::*;
    pub use wodloop::*;
}

include!(concat!(env!("OUT_DIR"), "/twins.rs"));
