//! The fourth stage: one pass over the lines, which gives each its role and its place in a tree.
//!
//! ```text
//! script  = section*                                       sections
//! section = heading? (block | step | rider)*               pass, riders, rules, changes
//! block   = header (block | step | rider)*                 nest, joins
//! ```

mod changes;
mod classics;
mod context;
mod doubts;
mod joins;
mod nest;
mod pass;
mod riders;
mod rules;
mod sections;
mod state;
mod steps;

pub use pass::outline;
pub use state::Section;
