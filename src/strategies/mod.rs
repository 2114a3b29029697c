//! [mod@proptest] generators of programs and inputs, for testing an app's own integration.
//!
//! What they generate may grow in any release, so pin failing cases as examples and not as seeds.
//!
//! ```
//! use proptest::prelude::*;
//! use wodloop::strategies::{self, Shape};
//!
//! let shape = Shape::default().with_depth(2).with_realistic_names();
//! proptest!(|(case in strategies::case(&shape))| {
//!     let runtime = case.play(&mut ());
//!     strategies::check_invariants(&runtime)?;
//! });
//! ```

mod case;
mod inputs;
mod invariants;
mod movement;
mod programs;
mod replay;
mod shape;
mod shrink;
mod values;

use proptest::prelude::*;

pub use self::case::{Case, case, finished_case};
pub use self::inputs::{delivery, inputs, inputs_of, options};
pub use self::invariants::check_invariants;
pub use self::programs::program_of;
pub use self::shape::{Feature, InputKind, Shape};
use crate::Program;

/// Nested programs of all four loop types, with all that a program can have.
pub fn program() -> BoxedStrategy<Program> {
    program_of(&Shape::default())
}
