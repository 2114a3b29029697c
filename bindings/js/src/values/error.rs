//! Why a value that came from the host does not fit its type.

use alloc::boxed::Box;
use alloc::string::{String, ToString as _};
use core::fmt::{self, Display, Formatter};

use serde::de::{self, Expected, Unexpected};

#[derive(Debug)]
#[expect(clippy::box_collection, reason = "every result holds it, so it is kept to one word")]
pub struct Error(Box<String>);

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl de::StdError for Error {}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self(Box::new(message.to_string()))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("invalid type: {}, expected {expected}", Found(found)))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("invalid value: {}, expected {expected}", Found(found)))
    }
}

/// A value in JavaScript's terms. serde's own words would link the formatting of floats.
struct Found<'a>(Unexpected<'a>);

impl Display for Found<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Unexpected::Bool(flag) => write!(f, "boolean `{flag}`"),
            Unexpected::Unsigned(number) => write!(f, "integer `{number}`"),
            Unexpected::Signed(number) => write!(f, "integer `{number}`"),
            Unexpected::Str(text) => write!(f, "string \"{text}\""),
            Unexpected::Float(_) => f.write_str("a number that is not whole or is too large"),
            Unexpected::Seq => f.write_str("an array"),
            Unexpected::Map => f.write_str("an object"),
            Unexpected::UnitVariant => f.write_str("a bare name"),
            _ => f.write_str("null"),
        }
    }
}
