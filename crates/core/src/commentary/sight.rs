//! A camera's position, and gliding from one to another.

use super::Spot;

/// The width of the picture that a glide is planned for, in pixels.
const PICTURE: f64 = 600.0;

/// A glide over more than this many widths of the picture zooms out on the way.
const FAR: f64 = 1.5;

/// The least and the most pixels to a cell.
const ZOOMS: [f64; 2] = [1.0 / (1u64 << 56) as f64, 4096.0];

/// What the camera looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    /// The point in the middle of the picture.
    pub centre: Spot,
    /// The width of a cell, in pixels.
    pub zoom: f64,
}

impl Sight {
    /// Makes a sight whose zoom is within the limits of drawing.
    pub fn new(centre: Spot, zoom: f64) -> Self {
        Self { centre, zoom: zoom.clamp(ZOOMS[0], ZOOMS[1]) }
    }

    /// Returns the sight that is this `share` of the way to `end`, starting and stopping gently.
    #[must_use]
    pub fn gliding_to(self, end: Self, share: f64) -> Self {
        let share = share.clamp(0.0, 1.0);
        let eased = share * share * (3.0 - 2.0 * share);
        // Each half is measured from its own end, where a float is exact enough at any scale.
        if eased <= 0.5 { self.toward(end, eased) } else { end.toward(self, 1.0 - eased) }
    }

    /// Returns the sight that is this `share` of the way to `end`, at a steady pace.
    pub(super) fn sliding_to(self, end: Self, share: f64) -> Self {
        let centre = self.centre.moved(end.centre.from(self.centre).map(|cells| cells * share));
        Self::new(centre, self.zoom * (end.zoom / self.zoom).powf(share))
    }

    fn toward(self, end: Self, share: f64) -> Self {
        let ([right, down], first, last) =
            (end.centre.from(self.centre), PICTURE / self.zoom, PICTURE / end.zoom);
        let distance = right.hypot(down);
        let (travelled, width) = if distance > FAR * first.max(last) {
            // This is the path of van Wijk and Nuij, "Smooth and efficient zooming and panning"
            // (2003), with ρ = √2.
            let angle = |width: f64, sign: f64| {
                let squares = last * last - first * first + sign * 4.0 * distance * distance;
                -(squares / (4.0 * width * distance)).asinh()
            };
            let (start, stop) = (angle(first, 1.0), angle(last, -1.0));
            let turned = share * (stop - start);
            let scale = first / (start + turned).cosh();
            (scale * turned.sinh() / 2.0 / distance, scale * start.cosh())
        } else {
            // Panning in step with the width keeps each point on a straight path across the screen.
            let width = first * (last / first).powf(share);
            let is_zooming = (last / first - 1.0).abs() > 1e-6;
            (if is_zooming { (width - first) / (last - first) } else { share }, width)
        };
        Self::new(self.centre.moved([right * travelled, down * travelled]), PICTURE / width)
    }
}
