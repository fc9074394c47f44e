//! The kinds of behaviour that an analysis can find.

use std::fmt;

use num_integer::gcd;

/// How a pattern behaves. A generation here continues the pattern's own count, which need not start
/// at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The pattern never changes.
    StillLife,
    /// The pattern repeats in the same place.
    Oscillator {
        /// The number of generations after which it repeats.
        period: u64,
    },
    /// The pattern repeats in another place.
    Spaceship {
        /// The number of generations after which it repeats.
        period: u64,
        /// How far it moves in one period, to the right and down.
        shift: [i64; 2],
    },
    /// The pattern stays in its place and fires spaceships for ever.
    Gun {
        /// The number of generations after which the gun itself repeats.
        period: u64,
    },
    /// The pattern grows for ever at a constant rate but is not a gun, as puffers and rakes do.
    LinearGrowth {
        /// The number of generations after which its growth repeats.
        period: u64,
        /// The number of cells that the population gains in one period, on average.
        cells: u64,
    },
    /// No cells are left in the end.
    Dies {
        /// The first generation with no cells.
        generation: u64,
    },
    /// The pattern becomes still lifes, oscillators and spaceships that never interact.
    Settles {
        /// The first generation that holds only such objects.
        generation: u64,
        /// The population's period.
        period: u64,
    },
    /// The analysis gave up without finding any of the other kinds.
    Unknown {
        /// How many generations were tried.
        limit: u64,
    },
}

impl Kind {
    /// The kind's name in machine-readable output, such as `still_life`.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::StillLife => "still_life",
            Self::Oscillator { .. } => "oscillator",
            Self::Spaceship { .. } => "spaceship",
            Self::Gun { .. } => "gun",
            Self::LinearGrowth { .. } => "linear_growth",
            Self::Dies { .. } => "dies",
            Self::Settles { .. } => "settles",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// The period, for the kinds that have one.
    pub fn period(self) -> Option<u64> {
        match self {
            Self::StillLife => Some(1),
            Self::Oscillator { period }
            | Self::Spaceship { period, .. }
            | Self::Gun { period }
            | Self::LinearGrowth { period, .. }
            | Self::Settles { period, .. } => Some(period),
            Self::Dies { .. } | Self::Unknown { .. } => None,
        }
    }

    /// How far the pattern moves in one period, for the kinds in which the whole pattern repeats.
    pub fn shift(self) -> Option<[i64; 2]> {
        match self {
            Self::StillLife | Self::Oscillator { .. } => Some([0, 0]),
            Self::Spaceship { shift, .. } => Some(shift),
            _ => None,
        }
    }

    /// A spaceship's speed, such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`.
    pub fn speed(self) -> Option<impl fmt::Display> {
        let Self::Spaceship { period, shift } = self else { return None };
        let [x, y] = shift.map(i64::unsigned_abs);
        let common = gcd(gcd(x, y), period);
        let (long, short, time) = (x.max(y) / common, x.min(y) / common, period / common);
        let count = if long == 1 { String::new() } else { long.to_string() };
        let time = if time == 1 { String::new() } else { format!("/{time}") };
        Some(match short {
            0 => format!("{count}c{time} orthogonal"),
            _ if short == long => format!("{count}c{time} diagonal"),
            _ => format!("({long},{short})c{time}"),
        })
    }
}
