//! The fourth stage: one pass over the lines, which gives each its role and its place in a tree.
//!
//! ```text
//! script  = section*                                       sections
//! section = heading? (block | step | rider)*               pass, riders, rules, changes
//! block   = header (block | step | rider)*                 nest, joins
//! ```

mod binding;
mod carry;
mod changes;
mod classics;
mod context;
mod doubts;
mod headers;
mod joins;
mod nest;
mod notes;
mod pass;
mod prefixes;
mod rests;
mod riders;
mod rules;
mod sections;
mod state;
mod steps;
mod subject;
mod titles;
mod windows;

pub use binding::likeness;
pub use pass::outline;
pub use state::Section;
