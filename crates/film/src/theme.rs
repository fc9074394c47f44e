//! The built-in colour themes.

use crate::{Colours, Rgb};

/// A named set of colours.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// The theme's name, which is one lower-case word.
    pub name: &'static str,
    /// A few words that describe the theme.
    pub description: &'static str,
    /// The theme's colours.
    pub colours: Colours,
}

impl Theme {
    /// Every theme, starting with the default.
    pub const ALL: &'static [Self] = &[
        theme("aurora", "Mint on a night sky", [0x6ee7b7, 0x38a3e8, 0x6a5cf5, 0x0d121c]),
        theme("classic", "White on black", [0xffffff, 0xa8a8a8, 0x808080, 0x000000]),
        theme("paper", "Ink on a light page", [0x1d2a44, 0x2f74b5, 0xe0955c, 0xf7f3e9]),
        theme(
            "beacon",
            "Orange and blue, for colour-blind eyes",
            [0xffb000, 0xf4f1de, 0x2f7de1, 0x0a0f1a],
        ),
        theme("ember", "Sparks that cool to red", [0xffe08a, 0xf4622a, 0xb3213c, 0x140a0a]),
        theme("neon", "Cyan and pink after dark", [0x5ef2ff, 0xff5fc8, 0x7a35e8, 0x120a24]),
        theme("meadow", "Fresh shoots that turn to moss", [0xd9f99d, 0x4caf6e, 0x2a7f7a, 0x0b1712]),
        theme("blueprint", "Chalk on drafting blue", [0xf5faff, 0xffd98a, 0x58a6f0, 0x123a73]),
    ];

    /// Returns the theme called `name`, ignoring case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|theme| theme.name.eq_ignore_ascii_case(name.trim()))
    }
}

const fn theme(
    name: &'static str,
    description: &'static str,
    [alive, old, fading, dead]: [u32; 4],
) -> Theme {
    const fn rgb(hex: u32) -> Rgb {
        [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
    }
    let colours =
        Colours { alive: rgb(alive), old: rgb(old), fading: rgb(fading), dead: rgb(dead) };
    Theme { name, description, colours }
}
