//! The shelf of wonders, each of which is a pattern with a tour of under a minute.

mod famous;
mod machines;
mod tour;

use anyhow::Result;
use lifelapse_core::Pattern;

pub use self::machines::built;

/// One wonder of the shelf.
#[derive(Debug)]
pub struct Wonder {
    /// Its name in links and on the command line.
    pub slug: &'static str,
    /// What it is called.
    pub name: &'static str,
    /// One sentence that invites a visit.
    pub about: &'static str,
    make: fn() -> Result<Pattern>,
}

impl PartialEq for Wonder {
    fn eq(&self, other: &Self) -> bool {
        self.slug == other.slug
    }
}

/// The name of the wonder whose inputs can be changed.
pub const ADDER: &str = "A machine that adds";

/// Every wonder, in the shelf's order.
pub static ALL: [Wonder; 8] = [
    Wonder::new(
        "fleet",
        "Built by gliders",
        "A swarm flies in, and leaves a word behind.",
        machines::fleet,
    ),
    Wonder::new(
        "life-in-life",
        "Life inside Life",
        "Zoom out from a glider to a glider.",
        machines::life_in_life,
    ),
    Wonder::new("adder", ADDER, "You set the numbers, and gliders find the sum.", machines::adder),
    Wonder::new("gun", "The glider gun", "The first pattern that grew for ever.", famous::gun),
    Wonder::new(
        "r-pentomino",
        "Five cells",
        "They boil for a thousand generations.",
        famous::r_pentomino,
    ),
    Wonder::new("breeder", "The breeder", "A fleet that builds guns as it flies.", famous::breeder),
    Wonder::new("ant", "Langton's ant", "Two rules, a long muddle, and then a road.", famous::ant),
    Wonder::new(
        "clock",
        "A clock of wire",
        "Electrons go round under another rule.",
        famous::wire_clock,
    ),
];

impl Wonder {
    const fn new(
        slug: &'static str,
        name: &'static str,
        about: &'static str,
        make: fn() -> Result<Pattern>,
    ) -> Self {
        Self { slug, name, about, make }
    }

    /// Returns the wonder with this slug, or an error that lists them all.
    pub fn named(slug: &str) -> Result<&'static Self> {
        ALL.iter().find(|it| it.slug.eq_ignore_ascii_case(slug)).ok_or_else(|| {
            let slugs = Vec::from_iter(ALL.iter().map(|it| it.slug)).join(", ");
            anyhow::anyhow!("there is no wonder called \"{slug:.60}\"; there are {slugs}")
        })
    }

    /// Makes its pattern, with its tour. For a machine, that can take a second.
    pub fn pattern(&self) -> Result<Pattern> {
        let mut pattern = (self.make)()?;
        pattern.name = Some(self.name.into());
        Ok(pattern)
    }
}
