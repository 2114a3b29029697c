//! The encoder, and FIT's units.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::convert::Infallible;

use embedded_io::{ErrorType, Seek, SeekFrom, Write};
use rustyfit::profile::mesgdef::FileId;
use rustyfit::profile::typedef::{DateTime, File, Manufacturer, MessageIndex};
use rustyfit::proto::{Message, ProtocolVersion};
use rustyfit::{Encoder, HeaderOption, StreamEncoder};

use super::FitError;
use crate::program::{Amount, Length, LengthUnit};

/// How many messages of one kind an index can tell apart.
pub const MOST_INDEXED: usize = MessageIndex::MASK.0 as usize;
/// What a Garmin-made file has room for, less the closing zero.
pub const NAME_BYTES: usize = 31;
pub const TEXT_BYTES: usize = 199;
/// It means nothing for the development manufacturer.
pub const PRODUCT: u16 = 1;

/// A file that is being written.
pub struct Messages<'a> {
    encoder: StreamEncoder<'a, &'a mut Memory>,
    /// Whether the encoder has refused a message, which spoils the file.
    has_failed: bool,
}

impl Messages<'_> {
    pub fn add(&mut self, message: impl Into<Message>) {
        self.has_failed |= self.encoder.write_message(&mut message.into()).is_err();
    }
}

/// A file of `kind`, with the messages that `fill` adds.
pub fn encode(
    kind: File,
    serial_number: u32,
    time_created: DateTime,
    fill: impl FnOnce(&mut Messages<'_>),
) -> Result<Vec<u8>, FitError> {
    let builder = Encoder::builder().protocol_version(ProtocolVersion::V2);
    let (mut encoder, mut memory) =
        (builder.header_option(HeaderOption::Normal(15)).build(), Memory::default());
    let mut messages = Messages { encoder: encoder.stream(&mut memory), has_failed: false };
    messages.add(FileId {
        r#type: kind,
        manufacturer: Manufacturer::DEVELOPMENT,
        product: PRODUCT,
        serial_number,
        time_created,
        ..FileId::new()
    });
    fill(&mut messages);
    let has_failed = messages.encoder.finish().is_err() || messages.has_failed;
    if has_failed { Err(FitError::Encoding) } else { Ok(memory.bytes) }
}

/// As much of `text` as fits in `bytes`, up to a whole character. A zero would end it early.
pub fn cut(text: &str, bytes: usize) -> Box<str> {
    text[..text.floor_char_boundary(bytes)].replace(char::is_control, " ").trim_end().into()
}

pub fn index(position: usize) -> MessageIndex {
    if position < MOST_INDEXED { MessageIndex(position as u16) } else { MessageIndex::default() }
}

pub fn date(unix_ms: i64) -> Result<DateTime, FitError> {
    let date = DateTime::from_unix_timestamp(unix_ms.div_euclid(1000));
    // An earlier one would be read as the time since the watch was switched on.
    (DateTime::MIN.0..u32::MAX).contains(&date.0).then_some(date).ok_or(FitError::Date)
}

/// A [`Length::reach`] in centimetres, if FIT can hold that many.
pub fn centimeters(reach: u64) -> Option<u32> {
    let one = Length::new(Amount::ONE, LengthUnit::Centimeters).reach();
    u32::try_from(reach.saturating_add(one / 2) / one).ok().filter(|&it| it != u32::MAX)
}

/// The encoder goes back to fill in the header, and embedded-io has no cursor.
#[derive(Default)]
struct Memory {
    bytes: Vec<u8>,
    position: usize,
}

impl ErrorType for Memory {
    type Error = Infallible;
}

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        let end = self.position + bytes.len();
        self.bytes.resize(self.bytes.len().max(end), 0);
        self.bytes[self.position..end].copy_from_slice(bytes);
        self.position = end;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl Seek for Memory {
    fn seek(&mut self, to: SeekFrom) -> Result<u64, Infallible> {
        self.position = match to {
            SeekFrom::Start(position) => position as usize,
            SeekFrom::Current(by) => self.position.saturating_add_signed(by as isize),
            SeekFrom::End(by) => self.bytes.len().saturating_add_signed(by as isize),
        };
        Ok(self.position as u64)
    }
}

#[cfg(test)]
mod tests {
    use rustyfit::profile::mesgdef::Workout;

    use super::*;

    #[test]
    fn a_message_that_cannot_be_written_fails_the_file() {
        let named = |bytes: usize| {
            let workout = Workout { wkt_name: "a".repeat(bytes).into(), ..Workout::new() };
            encode(File::WORKOUT, 1, DateTime::MIN, |file| file.add(workout)).map(drop)
        };
        assert_eq!((named(200), named(300)), (Ok(()), Err(FitError::Encoding)));
    }
}
