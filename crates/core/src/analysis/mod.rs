//! Finding out what a pattern is, and what it is made of.

mod body;
mod census;
mod guess;
mod identify;
mod kind;
mod outlook;
mod probe;
mod search;
mod settle_time;
mod settling;
mod shape;

pub use self::{
    census::{Census, Species},
    identify::{Analysis, Identity},
    kind::Kind,
    outlook::Outlook,
    settling::{Settled, Settling},
};
