//! Writing a wonder's tour, a stop at a time.

use lifelapse_core::{
    Cell, CellRect, Commentary, Pattern,
    commentary::{Sight, Spot, Stop},
};

/// The size of the picture that the views are chosen for.
const STAGE: [u32; 2] = [640, 480];

/// A view, as the cell at its middle and its width in cells.
#[derive(Clone, Copy)]
pub struct View(pub Cell, pub f64);

impl View {
    /// The view that holds `cells`, with some room around them.
    pub fn of(cells: CellRect) -> Self {
        let shape = f64::from(STAGE[0]) / f64::from(STAGE[1]);
        Self(
            cells.centre(),
            (1.2 * f64::max(cells.width() as f64, shape * cells.height() as f64)).max(16.0),
        )
    }

    fn sight(self) -> Sight {
        // The zoom is rounded to three digits, since people read the script that holds it.
        let zoom = f64::from(STAGE[0]) / self.1;
        Sight::new(Spot::middle_of(self.0), format!("{zoom:.2e}").parse().unwrap_or(zoom))
    }
}

pub struct Tour(pub Commentary);

impl Tour {
    /// Begins with a stop at generation 0.
    pub fn from(view: View, caption: &str) -> Self {
        let mut commentary = Commentary::default();
        (commentary.stage, commentary.starts_running) = (Some(STAGE), true);
        Self(commentary).to(0, view, 0.0, caption).and_wait()
    }

    /// Goes on to a generation and a view in so many `seconds`, starting and stopping gently.
    pub fn to(mut self, generation: u64, view: View, seconds: f64, caption: &str) -> Self {
        let mut stop = Stop::new(generation, view.sight());
        (stop.travel, stop.caption) = (seconds, caption.into());
        self.0.stops.push(stop);
        self
    }

    /// Makes the camera go to the last stop at a steady pace.
    pub fn steadily(mut self) -> Self {
        self.0.stops.last_mut().into_iter().for_each(|stop| stop.is_linear = true);
        self
    }

    /// Stays at the last stop for a moment.
    pub fn and_wait(self) -> Self {
        self.waiting(2.5)
    }

    pub fn waiting(mut self, seconds: f64) -> Self {
        self.0.stops.last_mut().into_iter().for_each(|stop| stop.hold = seconds);
        self
    }

    pub fn of(self, mut pattern: Pattern) -> Pattern {
        pattern.commentary = self.0.into();
        pattern
    }
}
