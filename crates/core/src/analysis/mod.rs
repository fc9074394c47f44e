//! Finding out what a pattern is, and what it is made of.

mod body;
mod census;
mod classifier;
mod cycle_start;
mod guess;
mod gun;
mod gun_test;
mod identify;
mod kind;
mod object;
mod outlook;
mod parts;
mod probe;
mod pseudo;
mod sets;
mod settle_time;
mod settling;
mod shape;
mod vitals;

pub(crate) use self::{census::Separation, classifier::Classifier, gun::body_of, shape::Shape};
pub use self::{
    census::{Census, Species},
    gun::Gun,
    identify::{Analysis, Identity},
    kind::Kind,
    outlook::Outlook,
    parts::Split,
    settling::{Settled, Settling},
    shape::Repeat,
    vitals::Vitals,
};
