//! Proves that the library does not link `std`, whose panic handler would clash with this one.

#![no_std]

pub use wodloop::{Runtime, parse};

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
