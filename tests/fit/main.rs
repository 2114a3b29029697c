//! FIT files, read back. tests/garmin does that with Garmin's decoder.

mod activity;
mod workout;

use rustyfit::Decoder;
use rustyfit::profile::typedef::MesgNum;
use rustyfit::proto::Message;
use wodloop::{FitFile, Program};

fn program(script: &str) -> Program {
    let parsed = wodloop::parse(script).unwrap_or_else(|error| panic!("{script:?}: {error}"));
    assert_eq!(parsed.warnings, [], "{script:?}");
    parsed.program
}

/// The messages of one kind.
fn all<T: for<'a> From<&'a Message>>(file: &FitFile, kind: MesgNum) -> Vec<T> {
    let decoded = Decoder::new().decode(&mut &file.bytes[..]).unwrap().unwrap();
    decoded.messages.iter().filter(|it| it.num == kind).map(T::from).collect()
}

fn codes(file: &FitFile) -> Vec<&'static str> {
    file.warnings.iter().map(|it| it.code).collect()
}
