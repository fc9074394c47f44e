//! Deadlines, by which long work pauses and returns to its caller so that it can be resumed later.

use std::time::Duration;

/// A point in time, from a clock that also works in a browser.
#[allow(clippy::disallowed_types, reason = "on the desktop this is the standard one")]
pub(crate) type Instant = web_time::Instant;

/// The time at which interruptible work should pause.
///
/// Work always makes some progress before it checks its deadline, so a loop that passes an expired
/// deadline still finishes.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// A deadline that never passes, so that the work runs to its end.
    pub const NEVER: Self = Self(None);

    /// The deadline that is `duration` from now.
    pub fn after(duration: Duration) -> Self {
        Self(Instant::now().checked_add(duration))
    }

    /// Returns the earlier of this deadline and `instant`.
    pub(crate) fn or_at(self, instant: Instant) -> Self {
        Self(Some(self.0.map_or(instant, |end| end.min(instant))))
    }

    /// Whether the deadline has been reached.
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }
}
