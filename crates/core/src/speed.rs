//! The speed at which a board is asked to run.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::numbers::{grouped, parse_count};

/// A speed in generations per second. Infinity means as fast as possible.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(from = "f64")]
pub struct Speed(f64);

impl Speed {
    /// The speed at which a new board runs.
    pub const NORMAL: Self = Self(15.0);
    const MIN: Self = Self(0.01);
    /// The speed that asks the board to run as fast as possible.
    pub const MAX: Self = Self(f64::INFINITY);

    /// The speeds that the speed control offers, slowest first.
    pub const STOPS: [Self; 24] = [
        Self(1.0),
        Self(2.0),
        Self(4.0),
        Self(8.0),
        Self::NORMAL,
        Self(30.0),
        Self(60.0),
        Self(120.0),
        Self(250.0),
        Self(500.0),
        Self(1e3),
        Self(3e3),
        Self(1e4),
        Self(3e4),
        Self(1e5),
        Self::power(20),
        Self::power(24),
        Self::power(28),
        Self::power(32),
        Self::power(36),
        Self::power(40),
        Self::power(44),
        Self::power(48),
        Self::MAX,
    ];

    const fn power(log2: u32) -> Self {
        Self((1u64 << log2) as f64)
    }

    /// Returns the number of generations per second.
    pub fn per_second(self) -> f64 {
        self.0
    }

    /// Returns the next faster of the [`STOPS`](Self::STOPS), or this speed if there is none.
    pub fn faster(self) -> Self {
        Self::STOPS.into_iter().find(|&stop| stop > self).unwrap_or(self)
    }

    /// Returns the next slower of the [`STOPS`](Self::STOPS), or this speed if there is none.
    pub fn slower(self) -> Self {
        Self::STOPS.into_iter().rfind(|&stop| stop < self).unwrap_or(self)
    }

    /// Returns whether the speed is so high that a new soup would settle before anyone saw it.
    pub fn is_extreme(self) -> bool {
        self.0 > 1e3
    }
}

impl From<f64> for Speed {
    /// An invalid speed becomes the normal one, so that it cannot stop a saved board from opening.
    fn from(per_second: f64) -> Self {
        Some(Self(per_second)).filter(|&speed| speed >= Self::MIN).unwrap_or(Self::NORMAL)
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("max") {
            return Ok(Self::MAX);
        }
        let number = text.parse().ok().or_else(|| parse_count(text).ok().map(|count| count as f64));
        let speed = number.map(Self).filter(|&speed| speed >= Self::MIN);
        speed.ok_or("expected generations per second (0.01 or more), or max")
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            f64::INFINITY => f.write_str("Max"),
            slow if slow < 1e3 => write!(f, "{slow}/s"),
            huge if huge > 1e6 && huge.log2().fract() == 0.0 => write!(f, "2^{}/s", huge.log2()),
            fast => write!(f, "{}/s", grouped(fast as u128)),
        }
    }
}
