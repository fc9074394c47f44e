//! The shelf of wonders, each of which is a pattern with a tour of under a minute.

mod famous;
mod machines;
mod tour;

use anyhow::Result;
use lifelapse_core::{Pattern, Snapshot};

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
    /// Other words that someone might look for it by.
    keywords: &'static str,
    make: fn() -> Result<Pattern>,
    cover: fn() -> Result<Snapshot>,
}

impl PartialEq for Wonder {
    fn eq(&self, other: &Self) -> bool {
        self.slug == other.slug
    }
}

/// The name of the wonder that shows what [`built`] does.
pub const FLEET: &str = "Built by gliders";

/// The name of the wonder whose inputs can be changed.
pub const ADDER: &str = "A machine that adds";

/// Every wonder, in the shelf's order.
pub static ALL: [Wonder; 8] = [
    Wonder {
        slug: "fleet",
        name: FLEET,
        about: "A swarm flies in, and leaves a word behind.",
        keywords: "construction synthesis printer name text",
        make: machines::fleet,
        cover: machines::small_fleet,
    },
    Wonder {
        slug: "life-in-life",
        name: "Life inside Life",
        about: "Zoom out from a glider to a glider.",
        keywords: "metapixel metacell metafy unit cell",
        make: machines::life_in_life,
        cover: machines::glider_of_gliders,
    },
    Wonder {
        slug: "adder",
        name: ADDER,
        about: "You set the numbers, and gliders find the sum.",
        keywords: "computer calculator logic gates circuit binary",
        make: machines::adder,
        cover: || machines::written("+"),
    },
    Wonder {
        slug: "gun",
        name: "The glider gun",
        about: "The first pattern that grew for ever.",
        keywords: "gosper",
        make: famous::gun,
        cover: || famous::later(famous::GUN, 60),
    },
    Wonder {
        slug: "r-pentomino",
        name: "Five cells",
        about: "They boil for a thousand generations.",
        keywords: "methuselah",
        make: famous::r_pentomino,
        cover: || famous::later(famous::R_PENTOMINO, 0),
    },
    Wonder {
        slug: "breeder",
        name: "The breeder",
        about: "A fleet that builds guns as it flies.",
        keywords: "quadratic growth",
        make: famous::breeder,
        cover: || famous::later(famous::BREEDER, 0),
    },
    Wonder {
        slug: "ant",
        name: "Langton's ant",
        about: "Two rules, a long muddle, and then a road.",
        keywords: "turmite highway",
        make: famous::ant,
        cover: || famous::later(famous::ANT, 368),
    },
    Wonder {
        slug: "clock",
        name: "A clock of wire",
        about: "Electrons go round under another rule.",
        keywords: "wireworld",
        make: famous::wire_clock,
        cover: || famous::later(famous::CLOCK, 0),
    },
];

impl Wonder {
    /// Returns the wonders in which each word of `query` begins a word of the name or the subject.
    pub fn matching(query: &str) -> impl Iterator<Item = &'static Self> + use<> {
        let query = query.to_lowercase();
        ALL.iter().filter(move |wonder| {
            let text = [wonder.slug, wonder.name, wonder.keywords].join(" ").to_lowercase();
            let is_found = |word| text.split(' ').any(|own| own.starts_with(word));
            query.split_whitespace().all(is_found)
        })
    }

    /// Makes a few cells that stand for it on the shelf. That takes only a moment.
    pub fn cover(&self) -> Result<Snapshot> {
        (self.cover)()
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
