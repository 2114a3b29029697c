//! Reads the two clocks that a live run follows: Unix time and uptime.

use std::time::SystemTime;

// Unlike the standard one, this counts sleep.
use boot_time::Instant;

/// A reading of both, in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// Survives a reboot, as a saved run needs, but can be set.
    pub unix_time: u64,
    pub uptime: u64,
}

pub struct Clock(Instant);

impl Clock {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn now(&self) -> Now {
        let unix_time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Now { unix_time: unix_time.as_millis() as u64, uptime: self.0.elapsed().as_millis() as u64 }
    }
}
