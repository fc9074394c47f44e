//! The time at which long work hands control back.

use std::time::Duration;

/// A clock that also works in a browser.
#[allow(clippy::disallowed_types, reason = "on the desktop this is the standard one")]
pub(crate) type Instant = web_time::Instant;

/// When interruptible work should pause. Work always makes some progress before it looks.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// Run to the end.
    pub const NEVER: Self = Self(None);

    /// The deadline that is `duration` from now.
    pub fn after(duration: Duration) -> Self {
        Self(Instant::now().checked_add(duration))
    }

    /// This deadline, or `instant` if that comes first.
    pub(crate) fn or_at(self, instant: Instant) -> Self {
        Self(Some(self.0.map_or(instant, |end| end.min(instant))))
    }

    /// Whether the time is up.
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }
}
