//! A seamless loop of a gun. It shows one period, late enough that the streams of spaceships
//! already reach beyond the picture.

use std::num::NonZeroU32;

use lifelapse_core::{Board, CellRect, Gun, Options};

use crate::{Camera, FilmError, Pace, Script, Staging, View, camera};

/// A gun's spaceships are assumed to take at most this many generations to move one cell.
const SLOWEST_SHIP: u64 = 16;

/// The margin in which a gun's streams are seen: this share of the gun's size, plus this many
/// cells.
const ROOM: (f64, f64) = (0.3, 28.0);

impl Script {
    /// Returns a script of one `period` of a gun that loops without a jump. It also fixes the
    /// camera of `staging` on the gun, unless that camera already has cells to show.
    pub(crate) fn of_gun(
        gun: &Gun,
        period: u64,
        pace: Pace,
        frames_per_second: NonZeroU32,
        staging: &mut Staging,
    ) -> Result<Self, FilmError> {
        let (body, size) = (gun.body.bounds().ok_or(FilmError::Length)?, staging.size);
        let zoom_for = |rect: CellRect, margin| {
            camera::zoom_for([rect.width(), rect.height()].map(|cells| cells as f64), margin, size)
        };
        let view = match staging.camera {
            Camera::Cells(rect) => {
                View::new(rect.centre(), [0.0; 2], zoom_for(rect, (0.0, 0.0)), size)
            }
            _ => {
                let zoom = zoom_for(body, ROOM);
                let zoom = if zoom >= 2.0 { zoom.floor() } else { zoom };
                let view = View::new(body.centre(), [0.0; 2], zoom, size);
                staging.camera = Camera::Fixed(view);
                view
            }
        };
        let seen = view.visible().union(body);
        let periods = seen.width().max(seen.height()).saturating_mul(SLOWEST_SHIP).div_ceil(period);
        let board = Board::new(gun.body.clone(), Options::default())?;
        let script = Self::of_loop(&board, period, [0, 0], pace, staging.look, frames_per_second)?;
        script.later(periods.saturating_mul(period))
    }
}
