//! A program as JSON text: its schema, and a reader that says where a bad one is at fault.

#[cfg(feature = "json")]
mod faults;
#[cfg(feature = "schema")]
mod schema;

#[cfg(feature = "json")]
pub use faults::parse_json;
#[cfg(feature = "schema")]
pub use schema::json_schema;
