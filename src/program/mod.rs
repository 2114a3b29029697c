//! What a workout is made of, for hosts that build or edit one without text.
//!
//! ```
//! use wodloop::program::{Loop, Movement, Repeat, Workout};
//! use wodloop::{Load, LoadUnit, Program};
//!
//! let thrusters = Movement::new("Thrusters").with_load(Load::new(95, LoadUnit::Pounds));
//! let body = vec![thrusters.into(), Movement::new("Pullups").into()];
//! let fran = Loop::new(Repeat::Scheme(vec![21, 15, 9]), body);
//! let program = Program::new(Workout::new(vec![fran.into()]))?;
//!
//! assert_eq!(program.to_string(), "(21-15-9)\n  Thrusters 95lb\n  Pullups\n");
//! # Ok::<(), wodloop::program::ProgramError>(())
//! ```

mod amount;
mod by_round;
mod compiled;
mod counted;
pub(crate) mod day;
mod demand;
mod edit;
pub mod limits;
mod millis;
mod movement;
pub(crate) mod nodes;
mod origin;
mod pace;
mod parts;
mod proportion;
mod scoring;
mod section;
mod spell;
mod statement;
mod swap;
mod targets;
mod team;
mod trigger;
mod unit;
pub(crate) mod validate;
mod value;
mod workout;

pub use amount::Amount;
pub(crate) use by_round::Grows;
pub use by_round::{ByRound, Progression};
pub use compiled::Program;
pub use day::NotFound;
pub(crate) use demand::Demand;
pub use millis::Millis;
pub use movement::{Loading, Movement, Timer};
pub(crate) use origin::Origin;
pub(crate) use parts::{Part, Parts, counts, kind_of_total};
pub use proportion::Proportion;
pub use scoring::{ScoreKind, Scoring, Sets};
pub use section::{Level, Section};
pub(crate) use spell::{Spell, display_by_spelling, write_thousandths};
pub use statement::{Goal, Growth, Interrupt, Loop, Repeat, Rest, Statement, Work};
pub use targets::{Gauge, Pace, Targets};
pub use team::{Team, Turns};
pub use trigger::Trigger;
pub use unit::{Conversion, Length, LengthUnit, Load, LoadUnit, Measure, WeightUnit};
pub use validate::{Fault, ProgramError};
pub use value::{Division, Quantity, Value};
pub use workout::Workout;
