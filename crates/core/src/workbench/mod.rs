//! Help with making things: what a part will do where it is held, the lanes on which it takes
//! gliders, and the collisions of gliders that make an object.

mod collisions;
mod foresight;
mod glider;
mod lanes;

pub use self::{
    collisions::{Collision, CollisionSearch, Target},
    foresight::{Forecast, Forecasting, Prospect, Snap, Snapped},
    glider::Glider,
    lanes::{Lane, LaneSearch, Track},
};
