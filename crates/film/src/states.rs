//! The colour of each of a rule's states.

use lifelapse_core::{Rule, StateRole};

use crate::{
    Colours, Rgb,
    colours::{brightness, mix, weight},
};

/// The strength, from 0 to 1, of the last decaying state of a Generations rule.
const FAINTEST_STATE: f32 = 0.3;
/// The strength, from 0 to 1, of the trace that a History rule leaves.
const TRACE: f32 = 0.5;

/// A state's brightness differs from the background's by at least this much, out of 255.
const MIN_CONTRAST: i32 = 56;

/// The colours that Immigration and QuadLife have besides the theme's own, in order of preference.
const OTHER_COLOURS: [Rgb; 6] = [
    [255, 140, 50],
    [64, 140, 255],
    [240, 90, 200],
    [60, 200, 100],
    [240, 225, 60],
    [60, 225, 235],
];

/// One of those is passed over if it is nearer than this to the theme's own, along the three channels.
const MIN_DISTANCE: u32 = 170;

impl Colours {
    /// Returns the colour of a cell in `state`, without effects. A colour that `rule` specifies is
    /// changed only as far as is needed for it to show on this background.
    pub fn of_state(self, rule: Rule, state: u8) -> Rgb {
        let faded = |strength| mix(self.dead, self.fading, weight(strength));
        match rule.role_of(state) {
            StateRole::Empty => self.dead,
            StateRole::Fading { stage, stages } => {
                let last = f32::from(stages.max(2) - 1);
                faded(1.0 - (1.0 - FAINTEST_STATE) * f32::from(stage) / last)
            }
            StateRole::Trace => faded(TRACE),
            StateRole::Coloured(index) => self.distinct(index),
            StateRole::Other { colour } => self.readable(colour.unwrap_or_else(|| hue_of(state))),
            _ => self.alive,
        }
    }

    /// The colour of live cells, or for a higher `index`, one that is unlike that and all before it.
    fn distinct(self, index: u8) -> Rgb {
        let is_far = |colour: &Rgb| {
            let distances = colour.iter().zip(self.alive).map(|(one, other)| one.abs_diff(other));
            distances.map(u32::from).sum::<u32>() >= MIN_DISTANCE
        };
        let mut others = OTHER_COLOURS.map(|colour| self.readable(colour));
        others.sort_by_key(|colour| !is_far(colour));
        index.checked_sub(1).map_or(self.alive, |other| others[usize::from(other)])
    }

    fn readable(self, colour: Rgb) -> Rgb {
        let lead = |colour: Rgb| {
            let lead = brightness(colour) - brightness(self.dead);
            if self.is_light() { -lead } else { lead }
        };
        let mut mixes = (0..=32).map(|step| mix(colour, self.contrast(), 8 * step));
        mixes.find(|&mixed| lead(mixed) >= MIN_CONTRAST).unwrap_or(self.contrast())
    }
}

/// Returns a colour for a state that has none. Successive states are the golden angle apart on the
/// colour wheel, so that the first few all look different.
fn hue_of(state: u8) -> Rgb {
    [0.0, 1.0, 2.0].map(|third: f32| {
        let turns = f32::from(state) * 0.382 - third / 3.0;
        (160.0 + 95.0 * (turns * std::f32::consts::TAU).cos()) as u8
    })
}
