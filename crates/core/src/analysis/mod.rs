//! Finding out what a pattern is, and what it is made of.

mod body;
mod census;
mod cycle_start;
mod guess;
mod gun;
mod gun_test;
mod identify;
mod kind;
mod outlook;
mod parts;
mod probe;
mod pseudo;
mod sets;
mod settle_time;
mod settling;
mod shape;
mod trial;

pub(crate) use self::{
    census::Separation,
    gun::body_of,
    shape::{Repeat, Shape},
    trial::Trial,
};
pub use self::{
    census::{Census, Species},
    gun::Gun,
    identify::{Analysis, Identity},
    kind::Kind,
    outlook::Outlook,
    parts::Split,
    settling::{Settled, Settling},
};
