//! Detecting whether a picture has dark cells on a light background (its *ground*), or light cells
//! on a dark one.

use super::{Picture, Shade};
use crate::{Deadline, Options, Rule, Snapshot, Universe, geometry::Transform};

/// The widest picture, in cells, that is stepped to see whether it repeats, and the longest period
/// that is looked for.
const MAX_TRIED_SIDE: u32 = 64;
const MAX_TRIED_PERIOD: u32 = 60;

/// Whether the picture's background is dark, so that its light cells are the live ones. Returns
/// `None` if there is no evidence either way.
pub(super) fn is_dark(picture: Picture) -> Option<bool> {
    let [width, height] = picture.size();
    let (mut all, mut border) = ([0u64; 3], [0u64; 3]);
    for (x, y) in picture.cells() {
        let shade = picture.shade(x, y) as usize;
        all[shade] += 1;
        border[shade] += u64::from(x == 0 || y == 0 || x + 1 == width || y + 1 == height);
    }
    let [clear, dark, light] = [Shade::Clear, Shade::Dark, Shade::Light].map(|s| s as usize);
    Some(match () {
        () if all[light] == 0 => false,
        () if all[dark] == 0 => all[clear] > 0,
        () if border[dark] == 0 => false,
        () if border[light] == 0 => true,
        // Both shades touch the border, so the picture is cropped to its cells. Few patterns repeat
        // by chance, and most are less than half alive, so those two signs decide.
        () => match [false, true].map(|invert| repeats(picture, invert)) {
            [as_dark, as_light] if as_dark != as_light => as_light,
            _ if all[dark] * 2 > all[light] * 3 => true,
            _ if all[light] * 2 > all[dark] * 3 => false,
            _ => return None,
        },
    })
}

/// Whether the picture is a small still life, oscillator or spaceship.
fn repeats(picture: Picture, invert: bool) -> bool {
    let tried = || {
        let (start, _) = picture.draw(invert, Rule::LIFE).ok()?.finish(0).ok()?;
        let shape = |cells: &Snapshot| Some(Transform::SAME.shape_of(&cells.cells().ok()?));
        let first = shape(&start).filter(|cells| !cells.is_empty())?;
        let mut universe = Universe::new(&start, Options::default()).ok()?;
        (0..MAX_TRIED_PERIOD).find(|_| {
            universe.advance(1, Deadline::NEVER).is_ok()
                && shape(&universe.snapshot()).is_some_and(|later| later == first)
        })
    };
    picture.size().iter().all(|&side| side <= MAX_TRIED_SIDE) && tried().is_some()
}
